//! Drafting a definition from a model.
//!
//! The kit's tiles and walls give its `Module`. Against that, a model's shape and then its name give its [`Kind`].
//! The kind chooses a mount and rules, and the shape gives the sizes and the pivot. A designer who corrects a guess
//! changes only the kind, and the rest follows.

mod junction;
mod kind;
mod measure;
mod module;
mod mount;
mod pivot;
mod roof;
mod words;

use ustr::{Ustr, UstrSet, ustr};

pub use self::kind::Kind;
pub(super) use self::measure::{Specimen, median};
pub(super) use self::module::Module;
use self::pivot::Posed;
use self::words::Sense;
use crate::catalog::{
    Attachment, Families, FileModel, ModelSpec, Mount, PieceSpec, Proximity, Role, Rule, StairsSpec, name_from_id,
};
use crate::grid::{Cell, CellSize, Grid, Side, tidy};

/// How many cells a roof may reach from the nearest wall.
const ROOF_REACH: i32 = 8;

/// Turns a measured model and its kind into a definition.
pub struct Drafter {
    pub(super) module: Module,
    /// The project's grid.
    pub grid: Grid,
    /// From the kit's units to metres.
    pub(super) scale: f32,
    /// The first part of each category.
    pub(super) kit: String,
    /// The families that the project will have. Rules ask for no others.
    pub(super) families: UstrSet,
}

/// The grid on which a kit fits as it is.
pub(super) fn natural_grid(module: &Module, roofs: &[&Specimen]) -> Grid {
    let height_step = roof::height_step(roofs, module);
    Grid { cell_size: CellSize::Square(module.cell), storey_height: module.storey, height_step }
}

impl Drafter {
    /// `path` is the model's, from the kit file's folder.
    pub(super) fn draft(&self, id: Ustr, path: &str, specimen: &Specimen, kind: Kind) -> PieceSpec {
        let (mount, posed) = self.mount(specimen, kind);
        let model = FileModel {
            path: path.into(),
            offset: (-posed.origin).map(|length| self.metres(length)),
            yaw: posed.specimen.turn.degrees(),
            scale: self.scale,
        };
        let words = &specimen.words;
        let mut spec = PieceSpec {
            name: Some(words.title()).filter(|name| !name.is_empty() && *name != name_from_id(&id)),
            category: format!("{}/{}", name_from_id(&self.kit), kind.category()),
            tags: shape_tags(&mount, specimen),
            model: Some(ModelSpec::File(model)),
            family: Some(ustr(kind.family())),
            ..PieceSpec::new(id, mount)
        };
        self.add_behaviour(&mut spec, kind, &posed);
        spec
    }

    fn add_behaviour(&self, spec: &mut PieceSpec, kind: Kind, posed: &Posed) {
        let (words, storey) = (&posed.specimen.words, self.module.storey);
        let height = posed.specimen.bounds.max.y - posed.origin.y;
        let floors = self.provided(&[Kind::Floor, Kind::Foundation]);
        let on_floor = || floors.iter().map(|floors| Rule::Support(floors.clone())).collect();
        let walls = self.provided(&[Kind::Wall, Kind::Door, Kind::Window]);
        match kind {
            Kind::Floor => {
                let (top, usual) = (posed.specimen.rim_height() - posed.origin.y, self.module.floor_top);
                // Floors that differ by a pebble share a height, so that the walls on them line up.
                let top = if (-0.01..0.06).contains(&((top - usual) / self.module.cell)) { usual } else { top };
                spec.surface = self.metres(top.max(0.0));
                spec.role = Some(Role::Floor);
                spec.replace_group = spec.family;
            }
            Kind::Foundation => {
                spec.surface = self.metres(posed.specimen.rim_height() - posed.origin.y);
                (spec.faces, spec.replace_group) = (true, spec.family);
            }
            Kind::Wall | Kind::Door | Kind::Window => {
                let is_whole = posed.specimen.size().x > self.module.cell * 0.9;
                spec.role = match kind {
                    Kind::Door => Some(Role::Door),
                    _ if height < storey * 0.6 => Some(Role::Fence),
                    _ => is_whole.then_some(Role::Wall),
                };
                (spec.faces, spec.replace_group) = (true, Some(ustr("wall")));
                match (&spec.mount, &floors) {
                    // A junction's four cells include those outside the building, so a floor on one side must do.
                    (Mount::Corner(_), Some(floors)) => spec.snaps_with = floors.clone(),
                    (_, Some(floors)) => {
                        // The floor one storey down lets walls rise past a missing one, in halls and gables.
                        let mut holds = vec![Rule::Support(floors.clone()), Rule::Below(floors.clone())];
                        // A gable over a stairwell has no floor on either storey.
                        let under_gable = walls.clone().filter(|_| self.provided(&[Kind::Roof]).is_some());
                        holds.extend(
                            under_gable.map(|families| Rule::Spanning(Proximity { families, within: ROOF_REACH })),
                        );
                        spec.rules = vec![Rule::AnyOf(holds)];
                    }
                    (_, None) => {}
                }
                if matches!(spec.mount, Mount::Edge(_)) {
                    // A wall takes its height from the one that it stands on.
                    spec.snaps_with = floors.iter().chain(&walls).flat_map(|list| list.iter().copied()).collect();
                    spec.attachment = Attachment::Optional;
                }
            }
            Kind::Fence => spec.role = Some(if words.has(Sense::Door) { Role::Door } else { Role::Fence }),
            Kind::Cliff => spec.faces = true,
            Kind::Post => spec.attachment = Attachment::Optional,
            Kind::Stairs => {
                spec.rules = if words.has(Sense::Cliff) { Vec::new() } else { on_floor() };
                if height >= storey * 0.75 {
                    (spec.role, spec.stairs) = (Some(Role::Stairs), side_entry(&spec.mount, &posed.specimen));
                }
            }
            Kind::Roof => {
                spec.replace_group = spec.family;
                let near_walls = walls.map(|families| Rule::Near(Proximity { families, within: ROOF_REACH }));
                // The middle of a wide roof is far from every wall, but over the floor.
                spec.rules.extend(near_walls.map(|near| Rule::AnyOf([near].into_iter().chain(on_floor()).collect())));
            }
            Kind::Furniture => spec.rules = on_floor(),
            // Crowns and tufts are mostly air, and are planted closer than their boxes.
            Kind::Plant => spec.allow_overlap = true,
            Kind::Covering | Kind::Hanging | Kind::Structure | Kind::Prop => {}
        }
    }

    fn provided(&self, kinds: &[Kind]) -> Option<Families> {
        let families = kinds.iter().map(|kind| ustr(kind.family())).filter(|family| self.families.contains(family));
        Some(families.collect::<Families>()).filter(|families| !families.is_empty())
    }

    /// A length in the kit, to a tenth of a millimetre.
    fn metres(&self, length: f32) -> f32 {
        tidy(length * self.scale)
    }
}

/// Stairs that turn are entered from the east or west.
fn side_entry(mount: &Mount, stairs: &Specimen) -> Option<StairsSpec> {
    let Mount::Cell(mount) = mount else { return None };
    let is_low = |side| stairs.top_by(side).is_some_and(|top| top < stairs.bounds.min.y + stairs.size().y * 0.25);
    let entries = [(Side::East, mount.size.x), (Side::West, -1)];
    let (_, x) = entries.into_iter().find(|&(side, _)| is_low(side) && !is_low(Side::South))?;
    Some(StairsSpec { enter: Some(Cell::new(x, mount.size.z - 1)), ..StairsSpec::default() })
}

/// Words of the name that are worth filtering by, and "junction" for those.
fn shape_tags(mount: &Mount, specimen: &Specimen) -> Vec<Ustr> {
    const COMMON: &str = "wood stone metal brick glass dirt grass rock corner curved diagonal half small large broken";
    let is_junction = match mount {
        Mount::Cell(cell) => !cell.edges.is_empty(),
        Mount::Corner(corner) => !corner.arms.is_empty(),
        _ => false,
    };
    let named = COMMON.split(' ').filter(|tag| specimen.words.all.iter().any(|word| word == tag));
    named.chain(is_junction.then_some("junction")).map(ustr).collect()
}
