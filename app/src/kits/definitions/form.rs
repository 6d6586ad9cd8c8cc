//! The form for a piece's definition, a page at a time.

use egui::Ui;
use glam::Vec3;
use gridwright_core::catalog::{
    Attachment, Collision, CornerHosts, Def, Dressing, FileModel, Forbid, GroundRule, ModelSpec, Mount, PieceSpec,
    Proximity, Role, Rule, SocketKind, name_from_id,
};
use gridwright_core::grid::{MountKind, Side, tidy};
use gridwright_core::ustr::ustr;

use super::controls::{Typed, choice, drag, flag, number, set_of, spelled};
use crate::widgets::{property, section_title};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Shape,
    Behaviour,
    Catalog,
    Game,
}

pub struct Form<'a> {
    pub spec: &'a mut PieceSpec,
    pub typed: &'a mut Typed,
    /// The piece as the preview shows it. `None` when several are selected, which hides what they cannot share.
    pub single: Option<&'a Def>,
}

const FAR: f32 = 10_000.0;

impl Form<'_> {
    pub fn show(&mut self, ui: &mut Ui, page: Page) {
        match page {
            Page::Shape => {
                self.mount(ui);
                self.model(ui);
                self.sockets(ui);
            }
            Page::Behaviour => self.behaviour(ui),
            Page::Catalog => self.catalog(ui),
            Page::Game => self.game(ui),
        }
        self.typed.finish_form();
    }

    fn mount(&mut self, ui: &mut Ui) {
        let (mount, typed) = (&mut self.spec.mount, &mut *self.typed);
        let mut kind = mount.kind();
        choice(ui, "Mount", &mut kind, &MountKind::ALL, spelled);
        if kind != mount.kind() {
            *mount = Mount::plain(kind);
        }
        match mount {
            Mount::Cell(cell) => {
                if cell.cells.is_empty() {
                    property(ui, "Size", |ui| {
                        drag(ui, "Width in cells", &mut cell.size.x, 1..=64, "");
                        ui.weak("×");
                        drag(ui, "Depth in cells", &mut cell.size.z, 1..=64, "");
                        ui.weak("cells");
                    });
                }
                typed.code(ui, "Or cells", "such as [(0, 0), (1, 0), (0, 1)]", &mut cell.cells);
                typed.text(ui, "Layer", "", &mut cell.layer);
                set_of(ui, "Wall on", &mut cell.edges, &Side::ALL);
                number(ui, "Roof rise", &mut cell.rise, 0..=1000, " steps");
                property(ui, "", |ui| {
                    ui.checkbox(&mut cell.attach_all, "Every cell needs a host");
                    ui.add_space(6.0);
                    ui.checkbox(&mut cell.seam, "Seam");
                });
            }
            Mount::Edge(edge) => {
                number(ui, "Span", &mut edge.span, 1..=64, "");
                choice(
                    ui,
                    "Dressing",
                    &mut edge.dressing,
                    &[Dressing::Along, Dressing::Outward, Dressing::Inward],
                    spelled,
                );
                typed.code(ui, "Thickness", "a tenth of a cell", &mut edge.thickness);
            }
            Mount::Face(face) => {
                number(ui, "Band", &mut face.band, 0..=u8::MAX, "");
                number(ui, "Height", &mut face.height, -FAR..=FAR, " m");
            }
            Mount::Corner(corner) => {
                let hosts = [CornerHosts::Inherit, CornerHosts::TwoOrthogonal, CornerHosts::AnyOne];
                choice(ui, "Hosts", &mut corner.hosts, &hosts, spelled);
                set_of(ui, "Arms", &mut corner.arms, &Side::ALL);
            }
            Mount::Top(top) => number(ui, "Span", &mut top.span, 1..=64, ""),
            Mount::Ridge(ridge) => number(ui, "Within", &mut ridge.within, 1..=64, " cells"),
            Mount::Free(free) => {
                typed.code(ui, "Box size", "the model's, or (x, y, z)", &mut free.size);
                number(ui, "Snap radius", &mut free.snap_radius, 0.0..=100.0, " m");
            }
        }
    }

    fn model(&mut self, ui: &mut Ui) {
        section_title(ui, "Model");
        match (&mut self.spec.model, self.single) {
            (Some(ModelSpec::File(file)), single) => {
                if single.is_some() {
                    self.typed.text(ui, "File", "", &mut file.path);
                }
                file_placement(ui, file, single);
            }
            (model, Some(_)) => self.typed.code(ui, "Model", "such as File(path: \"wall.glb\")", model),
            (_, None) => _ = ui.weak("Shapes are edited one piece at a time."),
        }
        number(ui, "Surface", &mut self.spec.surface, -FAR..=FAR, " m");
    }

    fn sockets(&mut self, ui: &mut Ui) {
        let (spec, typed) = (&mut *self.spec, &mut *self.typed);
        section_title(ui, "Sockets");
        set_of(
            ui,
            "Offers",
            &mut spec.sockets,
            &[SocketKind::Ends, SocketKind::Perimeter, SocketKind::Face, SocketKind::Up],
        );
        if !spec.sockets.is_empty() {
            typed.code(ui, "Extent", "its own box, or (x, y, z)", &mut spec.socket_extent);
        }
        flag(ui, "Face pieces can hang on it", &mut spec.faces);
        if spec.faces {
            typed.code(ui, "Face sockets", "such as [(at: (0, 1, 0.1), yaw: 180)]", &mut spec.face_sockets);
            flag(ui, "A socket serves every side", &mut spec.symmetric);
        }
        if spec.mount.kind() == MountKind::Face {
            typed.code(ui, "Anchor", "such as (at: (0, 0, 0), yaw: 180)", &mut spec.mount_anchor);
        }
    }

    fn behaviour(&mut self, ui: &mut Ui) {
        let (spec, typed) = (&mut *self.spec, &mut *self.typed);
        typed.optional(ui, "Family", "its id", &mut spec.family);
        typed.names(ui, "Snaps with", "families, with commas between", &mut spec.snaps_with);
        choice(
            ui,
            "Attachment",
            &mut spec.attachment,
            &[Attachment::Inherit, Attachment::Required, Attachment::Optional],
            spelled,
        );
        typed.optional(ui, "Replaces", "a group; by default its family", &mut spec.replace_group);
        let roles = [Role::Floor, Role::Wall, Role::Door, Role::Fence, Role::Stairs, Role::Spawn].map(Some);
        let role = spec.role;
        choice(ui, "Role", &mut spec.role, &[&[None], &roles[..]].concat(), |role| role.map_or("None".into(), spelled));
        if spec.role == Some(Role::Stairs) {
            typed.code(ui, "Stairs", "such as (enter: (0, 1), exit: (0, -1))", &mut spec.stairs);
        } else if role != spec.role {
            spec.stairs = None;
        }
        section_title(ui, "Placing");
        typed.code(ui, "Rules", "none", &mut spec.rules);
        property(ui, "", |ui| {
            ui.menu_button("Add a rule", |ui| {
                spec.rules.extend(
                    rule_templates().into_iter().filter(|(name, _)| ui.button(*name).clicked()).map(|(_, rule)| rule),
                );
            })
        });
        typed.names(ui, "Exempt", "codes of project rules", &mut spec.exempt);
        flag(ui, "Other pieces may overlap it", &mut spec.allow_overlap);
        set_of(
            ui,
            "Forbid",
            &mut spec.forbid,
            &[Forbid::Move, Forbid::Demolish, Forbid::Rotate, Forbid::FlipX, Forbid::FlipY],
        );
        typed.code(ui, "Lays terrain", "such as Fixed(\"road\")", &mut spec.terrain);
    }

    fn catalog(&mut self, ui: &mut Ui) {
        let (spec, typed) = (&mut *self.spec, &mut *self.typed);
        if self.single.is_some() {
            typed.text(ui, "Id", "", &mut spec.id);
            typed.names(ui, "Aliases", "an id that you change is added here", &mut spec.aliases);
            typed.optional(ui, "Name", &name_from_id(&spec.id), &mut spec.name);
        }
        typed.text(ui, "Category", "such as House/Walls", &mut spec.category);
        typed.names(ui, "Tags", "with commas between", &mut spec.tags);
        typed.text(ui, "Description", "", &mut spec.description);
    }

    fn game(&mut self, ui: &mut Ui) {
        let (spec, typed) = (&mut *self.spec, &mut *self.typed);
        typed.code(ui, "Cost", "such as {\"stone\": 4}", &mut spec.cost);
        choice(ui, "Collision", &mut spec.collision, &[Collision::Mesh, Collision::Box, Collision::None], spelled);
        flag(ui, "Its model shows only in the editor", &mut spec.editor_only);
        typed.code(ui, "Fields", "such as {\"locked\": Bool(false)}", &mut spec.fields);
        typed.code(ui, "Prefab", "such as {\"godot\": \"res://door.tscn\"}", &mut spec.prefab);
    }
}

fn file_placement(ui: &mut Ui, file: &mut FileModel, shown: Option<&Def>) {
    property(ui, "Offset", |ui| {
        for (axis, name) in ["Offset X", "Offset Y", "Offset Z"].into_iter().enumerate() {
            drag(ui, name, &mut file.offset[axis], -FAR..=FAR, " m");
        }
        // A face piece is put flush whatever its offset, so its bounds do not tell how to centre it.
        let look = shown.filter(|def| def.is_loaded() && def.kind != MountKind::Face).map(Def::look);
        if let Some(look) = look.filter(|look| !look.is_plain)
            && ui.button("Centre").on_hover_text("Put the pivot at the middle of the model's base").clicked()
        {
            let base = look.model.bounds.centre().with_y(look.model.bounds.min.y);
            file.offset = (Vec3::from(look.piece_from_source.translation) - base).map(tidy);
        }
    });
    property(ui, "Yaw", |ui| {
        drag(ui, "Yaw", &mut file.yaw, -360.0..=360.0, "°");
        if shown.is_some() && ui.button("Turn 90°").on_hover_text("About the pivot").clicked() {
            file.yaw = (file.yaw + 90.0).rem_euclid(360.0);
            file.offset = Vec3::new(file.offset.z, file.offset.y, 0.0 - file.offset.x);
        }
    });
    number(ui, "Scale", &mut file.scale, 0.0001..=FAR, "");
}

fn rule_templates() -> [(&'static str, Rule); 8] {
    let near = |within| Proximity { families: [ustr("wall")].into(), within };
    [
        ("Stands on a floor", Rule::Support([ustr("floor")].into())),
        ("Has a floor one storey down", Rule::Below([ustr("floor")].into())),
        ("Spans between walls", Rule::Spanning(near(4))),
        ("Stands on level ground", Rule::Ground(GroundRule::default())),
        ("Touches what is under it", Rule::Contact(0.05)),
        ("Is near a wall", Rule::Near(near(1))),
        ("Is away from walls", Rule::Apart(near(1))),
        ("Is indoors", Rule::Indoors),
    ]
}
