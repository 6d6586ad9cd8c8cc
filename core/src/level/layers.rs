//! A level's terrain layers and their order.

use glam::{Vec2, Vec3Swizzles};
use ustr::Ustr;

use super::{DrawOrder, LayerGrid, LayerStyle, Placed, View, ground_layer};
use crate::catalog::{FieldValue, name_from_id, own_field};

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

    /// Of two flat pieces on one layer, the one with the lower key is drawn first.
    pub fn draw_order(self, piece: Placed) -> [i64; 2] {
        let number = |field| match piece.details().fields.get(field) {
            Some(FieldValue::Int(number)) => *number,
            _ => i64::MAX,
        };
        let layer = self.settings().piece_layers.iter().find(|layer| layer.id == piece.layer());
        if layer.is_some_and(|layer| layer.style.order == DrawOrder::Listed) {
            return [number(own_field::ORDER), number(own_field::SOURCE)];
        }
        // A picture that is flipped in Y is held as turned half way round, but still stands on its southern edge.
        let is_upside_down = piece.yaw == 180.0;
        let turn = Vec2::from_angle(if is_upside_down { 0.0 } else { -piece.yaw.to_radians() });
        let anchor = turn.rotate(piece.def.flat().map_or(Vec2::ZERO, |flat| flat.anchor) * piece.size().xz());
        let foot = piece.slot.point().unwrap_or_default().z + anchor.y;
        [(foot * 1024.0).round() as i64, number(own_field::SOURCE)]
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
        let style = LayerStyle { flat: self.is_flat(), ..LayerStyle::default() };
        // Ground that is sculpted in a flat level is solid.
        let style = |id| if id == ground_layer() { LayerStyle::default() } else { style.clone() };
        layers.extend(unlisted.into_iter().map(|id| Layer { style: style(id), ..Layer::new(id) }));
        layers
    }

    /// The layer with this id or, failing that, this name; or else a new one.
    pub fn layer(self, id_or_name: Ustr) -> Layer {
        let layers = self.layers();
        let named = || layers.iter().find(|layer| layer.name.as_deref() == Some(&id_or_name));
        layers.iter().find(|layer| layer.id == id_or_name).or_else(named).cloned().unwrap_or(Layer::new(id_or_name))
    }
}
