//! A level's terrain layers and their order.

use ustr::Ustr;

use super::{LayerGrid, LayerStyle, View, ground_layer};
use crate::catalog::name_from_id;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// What cells, commands and definitions know it by. Renaming leaves it as it is.
    pub id: Ustr,
    pub name: Option<String>,
    pub hidden: bool,
    pub locked: bool,
    pub style: LayerStyle,
    /// Only on a piece layer, and only if it is not the level's.
    pub grid: Option<LayerGrid>,
}

impl Layer {
    pub fn new(id: Ustr) -> Self {
        Self { id, name: None, hidden: false, locked: false, style: LayerStyle::default(), grid: None }
    }

    pub fn display_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| name_from_id(&self.id))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayerKind {
    Terrain,
    Pieces,
}

impl View<'_> {
    /// Whether it is a 2D map, which has only the layers that it lists and no ground of its own.
    pub fn is_flat(self) -> bool {
        self.settings().layers.iter().any(|layer| layer.style.flat)
    }

    /// Where terrain goes when nothing names a layer.
    pub fn base_layer(self) -> Ustr {
        self.settings().layers.first().filter(|_| self.is_flat()).map_or_else(ground_layer, |layer| layer.id)
    }

    /// Terrain and piece layers together, in the order in which a flat level draws them.
    pub fn stack(self) -> Vec<(LayerKind, Layer)> {
        let (mut stack, mut pieces) = (Vec::new(), self.piece_layers());
        for layer in self.layers() {
            let under = pieces.extract_if(.., |pieces| pieces.style.beneath == Some(layer.id));
            stack.extend(under.map(|pieces| (LayerKind::Pieces, pieces)));
            stack.push((LayerKind::Terrain, layer));
        }
        pieces.sort_by_key(|layer| layer.id == super::default_layer());
        stack.extend(pieces.into_iter().map(|pieces| (LayerKind::Pieces, pieces)));
        stack
    }

    /// Every layer, lowest first. One that is in use without being listed in the settings comes after those that are,
    /// by id, so that the order never depends on which was painted first.
    pub fn layers(self) -> Vec<Layer> {
        let mut layers = self.settings().layers.clone();
        if !self.is_flat() && !layers.iter().any(|layer| layer.id == ground_layer()) {
            layers.insert(0, Layer::new(ground_layer()));
        }
        let mut unlisted: Vec<Ustr> = self.painted_layers().chain(self.catalog().laid_layers()).collect();
        unlisted.retain(|&id| !layers.iter().any(|layer| layer.id == id));
        unlisted.sort_unstable();
        unlisted.dedup();
        layers.extend(unlisted.into_iter().map(Layer::new));
        layers
    }

    /// The layer with this id or, failing that, this name; or else a new one.
    pub fn layer(self, id_or_name: Ustr) -> Layer {
        let layers = self.layers();
        let named = || layers.iter().find(|layer| layer.name.as_deref() == Some(&id_or_name));
        layers.iter().find(|layer| layer.id == id_or_name).or_else(named).cloned().unwrap_or(Layer::new(id_or_name))
    }
}
