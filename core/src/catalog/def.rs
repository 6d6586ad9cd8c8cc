//! A piece definition, ready to judge and draw.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use ustr::{Ustr, ustr};

use super::{
    Attachment, CellMount, CornerHosts, FieldSpec, FieldValue, Figure, FlatModel, Forbid, Look, ModelFile, ModelSpec,
    Mount, PieceSpec, ProjectSpec, Role, Rule, name_from_id,
};
use crate::grid::{Cell, Edge, Footprint, Grid, MountKind, Rect, Side, Turn};
use crate::model::Aabb;

/// The cell layer that walls may not cut and free pieces may not enter.
pub const OBJECT_LAYER: &str = "object";

/// A piece's definition with its defaults settled. Its models are read when they are first asked for.
pub struct Def {
    pub spec: PieceSpec,
    pub id: Ustr,
    /// What designers see.
    pub name: Ustr,
    pub family: Ustr,
    pub kind: MountKind,
    /// Whether it is refused without a host.
    pub needs_host: bool,
    pub corner_hosts: CornerHosts,
    /// Stands in for a definition that is missing.
    pub is_placeholder: bool,
    /// A cell piece on the object layer.
    pub is_object: bool,
    /// How many cells beyond its neighbours its mount and rules look.
    pub reach: i32,
    /// The grid that its plain box, if it has one, is made for.
    pub(crate) grid: Grid,
    forbid: Vec<Forbid>,
    /// By turn, then the same mirrored.
    layouts: Vec<Layout>,
    variants: Vec<Variant>,
}

/// What a cell or corner piece takes at one turn and flip, counted from its slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub footprint: Footprint,
    /// The unit edges on which it is a wall.
    pub walls: Vec<Edge>,
    /// Where stairs are entered, and left one storey up.
    pub stairs: Option<(Cell, Cell)>,
    /// The cells that stairs open one storey up.
    pub openings: Vec<Cell>,
}

struct Variant {
    weight: f32,
    model: Option<ModelSpec>,
    file: Option<Arc<ModelFile>>,
    look: OnceLock<Look>,
}

impl Def {
    /// `open` finds the file for a model's path. No file is read until a look is asked for.
    pub fn new(spec: PieceSpec, project: &ProjectSpec, mut open: impl FnMut(&str) -> Option<Arc<ModelFile>>) -> Self {
        let models = match &spec.model {
            Some(ModelSpec::Variants(models)) => models.iter().map(|(weight, model)| (*weight, Some(model))).collect(),
            model => vec![(1.0, model.as_ref())],
        };
        let variants = models.into_iter().map(|(weight, model)| Variant {
            weight,
            file: match model {
                Some(ModelSpec::File(file)) => open(&file.path),
                Some(ModelSpec::Flat(flat)) => flat.picture().and_then(|picture| open(picture.image.as_ref()?)),
                _ => None,
            },
            model: model.cloned(),
            look: OnceLock::new(),
        });
        let attachment = if spec.attachment == Attachment::Inherit { project.attachment } else { spec.attachment };
        let stands_alone = match &spec.mount {
            Mount::Cell(_) | Mount::Edge(_) | Mount::Free(_) => true,
            Mount::Corner(corner) => !corner.arms.is_empty(),
            Mount::Face(_) | Mount::Top(_) | Mount::Ridge(_) => false,
        };
        Self {
            id: spec.id,
            name: ustr(&spec.name.clone().unwrap_or_else(|| name_from_id(&spec.id))),
            family: spec.family.unwrap_or(spec.id),
            kind: spec.mount.kind(),
            needs_host: attachment != Attachment::Optional && !(stands_alone && spec.snaps_with.is_empty()),
            corner_hosts: match &spec.mount {
                Mount::Corner(corner) if corner.hosts != CornerHosts::Inherit => corner.hosts,
                _ => project.corner_hosts,
            },
            is_placeholder: false,
            is_object: matches!(&spec.mount, Mount::Cell(cell) if cell.layer == OBJECT_LAYER),
            reach: Rule::reach_of(&spec.rules).max(if let Mount::Ridge(ridge) = &spec.mount {
                ridge.within
            } else {
                0
            }),
            grid: project.grid(),
            forbid: spec.forbid.iter().chain(&project.forbid).copied().collect(),
            layouts: (0..8).map(|index| Layout::new(&spec, Turn::ALL[index % 4], index >= 4)).collect(),
            variants: variants.collect(),
            spec,
        }
    }

    pub(super) fn placeholder(kind: MountKind, project: &ProjectSpec) -> Self {
        let mount = match kind {
            MountKind::Cell => Mount::Cell(CellMount { layer: ustr("missing"), ..CellMount::default() }),
            _ => Mount::plain(kind),
        };
        let spec = PieceSpec { allow_overlap: true, ..PieceSpec::new(ustr("missing piece"), mount) };
        Self { is_placeholder: true, needs_host: false, ..Self::new(spec, project, |_| None) }
    }

    /// What it covers at that turn and flip.
    pub fn layout(&self, turn: Turn, flip_x: bool) -> &Layout {
        &self.layouts[turn.index() + 4 * usize::from(flip_x)]
    }

    pub fn cell_mount(&self) -> Option<&CellMount> {
        if let Mount::Cell(mount) = &self.spec.mount { Some(mount) } else { None }
    }

    /// A cell or corner piece that is also a wall.
    pub fn is_junction(&self) -> bool {
        !self.layouts[0].walls.is_empty()
    }

    /// An editor-only free piece with the tag "region", whose sides can be pulled.
    pub fn is_region(&self) -> bool {
        self.spec.editor_only && self.kind == MountKind::Free && self.spec.tags.iter().any(|tag| *tag == "region")
    }

    /// Its figure, if it is an object of a flat map.
    pub fn flat(&self) -> Option<&FlatModel> {
        match &self.spec.model {
            Some(ModelSpec::Flat(flat)) if self.kind == MountKind::Free => Some(flat),
            _ => None,
        }
    }

    /// Whether its sides can be pulled.
    pub fn is_resizable(&self) -> bool {
        self.is_region() || self.flat().is_some_and(|flat| flat.figure != Figure::Point)
    }

    /// The field that a value of this name would be checked against.
    pub fn field_for(&self, name: &str, value: &FieldValue) -> Option<FieldSpec> {
        let is_open = self.spec.open_fields && !name.is_empty();
        self.spec.fields.get(name).cloned().or_else(|| is_open.then(|| FieldSpec::of(value)))
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.spec.role == Some(role)
    }

    /// Which of two surfaces in one plane is on top: foundations, then floors, then the rest. The ground is 0.
    pub fn stacking(&self) -> u8 {
        match self.kind {
            MountKind::Cell if self.has_role(Role::Floor) => 2,
            MountKind::Cell if self.spec.surface > 0.0 => 1,
            _ => 3,
        }
    }

    pub fn forbids(&self, edit: Forbid) -> bool {
        self.forbid.contains(&edit)
    }

    /// Whether it would take `other` as a host.
    pub fn accepts(&self, other: &Self) -> bool {
        !other.is_placeholder && (self.spec.snaps_with.is_empty() || self.spec.snaps_with.contains(&other.family))
    }

    /// Whether the two want the same slot when they are in the same place: the same layer, or the same band.
    pub fn competes_with(&self, other: &Self) -> bool {
        match (&self.spec.mount, &other.spec.mount) {
            (Mount::Cell(a), Mount::Cell(b)) => a.layer == b.layer,
            (Mount::Face(a), Mount::Face(b)) => a.band == b.band,
            _ => true,
        }
    }

    /// Whether either takes the other's place when put on it.
    pub fn swaps_with(&self, other: &Self) -> bool {
        let group = |def: &Self| def.spec.replace_group.or((def.kind != MountKind::Cell).then_some(def.family));
        let same_band = self.kind != MountKind::Face || self.competes_with(other);
        self.kind == other.kind && same_band && group(self).is_some() && group(self) == group(other)
    }

    /// The look that rules measure. Reads the model if nothing has yet.
    pub fn look(&self) -> &Look {
        self.look_of(&self.variants[0])
    }

    /// The look for a piece whose id has these bits.
    pub fn look_for(&self, bits: u64) -> &Look {
        let total: f32 = self.variants.iter().map(|variant| variant.weight).sum();
        let mut left = (bits >> 40) as f32 / (1 << 24) as f32 * total;
        let chosen = self.variants.iter().find(|variant| {
            left -= variant.weight;
            left < 0.0
        });
        self.look_of(chosen.unwrap_or(&self.variants[0]))
    }

    /// One for each variant of its model. Reads those that nothing has yet.
    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        self.variants.iter().map(|variant| self.look_of(variant))
    }

    /// Whether asking for a look returns at once.
    pub fn is_loaded(&self) -> bool {
        self.files().all(|file| file.is_loaded())
    }

    /// The model files of its variants.
    pub fn files(&self) -> impl Iterator<Item = &Arc<ModelFile>> {
        self.variants.iter().filter_map(|variant| variant.file.as_ref())
    }

    fn look_of<'a>(&'a self, variant: &'a Variant) -> &'a Look {
        variant.look.get_or_init(|| Look::new(self, variant.model.as_ref(), variant.file.as_deref()))
    }

    /// The box that overlap is judged by, around the piece's origin.
    pub fn solid(&self) -> Aabb {
        match &self.spec.mount {
            Mount::Free(free) if let Some(size) = free.size => standing_box(size),
            _ if let Some(flat) = self.flat() => standing_box(Vec3::new(flat.size.x, 0.0, flat.size.y)),
            _ => self.look().model.bounds,
        }
    }

    /// The box whose sides carry sockets.
    pub fn socket_box(&self) -> Aabb {
        self.spec.socket_extent.map_or_else(|| self.solid(), standing_box)
    }

    /// In metres: that of its mount, or a tenth of a cell.
    pub fn wall_thickness(&self) -> f32 {
        self.spec.mount.thickness().unwrap_or(self.grid.cell().min_element() * 0.1)
    }
}

/// A box with the origin at the centre of its base.
pub(super) fn standing_box(size: Vec3) -> Aabb {
    Aabb::new(size * Vec3::new(-0.5, 0.0, -0.5), size * Vec3::new(0.5, 1.0, 0.5))
}

impl Layout {
    fn new(spec: &PieceSpec, turn: Turn, flip_x: bool) -> Self {
        let unturned = match &spec.mount {
            Mount::Cell(mount) if mount.cells.is_empty() => {
                Footprint::new(Rect::between(Cell::new(1, 1), mount.size).cells())
            }
            Mount::Cell(mount) => Footprint::new(mount.cells.iter().copied()),
            _ => Footprint::new([Cell::default()]),
        };
        let place = |cell| unturned.turn_cell(if flip_x { unturned.mirror_cell(cell) } else { cell }, turn);
        let aim = |side: &Side| if flip_x { side.mirrored_in_x() } else { *side }.turned(turn);
        let footprint = Footprint::new(unturned.cells.iter().copied().map(place));
        let mut walls: Vec<Edge> = match &spec.mount {
            Mount::Cell(mount) => {
                let along = |side| footprint.border(side).map(move |cell| Edge::of(cell, side));
                mount.edges.iter().map(aim).flat_map(along).collect()
            }
            Mount::Corner(mount) => mount.arms.iter().map(|arm| Edge::leaving(Cell::default(), aim(arm))).collect(),
            _ => Vec::new(),
        };
        walls.sort_unstable();
        walls.dedup();
        let stairs = (spec.role == Some(Role::Stairs)).then(|| spec.stairs.clone().unwrap_or_default());
        let openings = stairs.iter().flat_map(|stairs| stairs.opens.as_ref().unwrap_or(&unturned.cells));
        Self {
            openings: openings.copied().map(place).collect(),
            stairs: stairs.map(|stairs| {
                let enter = stairs.enter.unwrap_or(Cell::new(0, unturned.size.z));
                (place(enter), place(stairs.exit.unwrap_or(Cell::new(0, -1))))
            }),
            footprint,
            walls,
        }
    }
}
