//! Named groups of pieces, for hiding and locking.

use ustr::{Ustr, ustr};

use super::{Layer, Piece, View};

/// The layer of the pieces that name none.
pub fn default_layer() -> Ustr {
    static DEFAULT: std::sync::LazyLock<Ustr> = std::sync::LazyLock::new(|| ustr("default"));
    *DEFAULT
}

impl Piece {
    pub fn layer(&self) -> Ustr {
        self.details().layer.unwrap_or_else(default_layer)
    }
}

impl<'a> View<'a> {
    /// The default layer first.
    pub fn piece_layers(self) -> Vec<Layer> {
        let mut layers = self.settings().piece_layers.clone();
        if !layers.iter().any(|layer| layer.id == default_layer()) {
            layers.insert(0, Layer::new(default_layer()));
        }
        layers
    }

    /// By id or, failing that, by name.
    pub fn piece_layer(self, id_or_name: &str) -> Option<Layer> {
        let layers = self.piece_layers();
        let named = || layers.iter().find(|layer| layer.display_name() == id_or_name);
        layers.iter().find(|layer| layer.id == id_or_name).or_else(named).cloned()
    }

    fn listed_layer_of(self, piece: &Piece) -> Option<&'a Layer> {
        self.settings().piece_layers.iter().find(|layer| layer.id == piece.layer())
    }

    pub fn is_hidden(self, piece: &Piece) -> bool {
        self.listed_layer_of(piece).is_some_and(|layer| layer.hidden)
    }

    /// The piece's layer, if that is locked.
    pub fn lock_on(self, piece: &Piece) -> Option<&'a Layer> {
        self.listed_layer_of(piece).filter(|layer| layer.locked)
    }

    /// Neither hidden nor locked.
    pub fn is_within_reach(self, piece: &Piece) -> bool {
        self.listed_layer_of(piece).is_none_or(|layer| !layer.hidden && !layer.locked)
    }
}
