//! The files that each page's examples take for granted.

use std::fs;

use super::pages::Page;
use crate::desk::Desk;
use crate::program::in_repository;

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.png" width="16" height="8"/></tileset>
<layer id="1" name="Ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
</map>"#;

pub const SCENE: &str = r#"[gd_scene format=3]

[sub_resource type="BoxMesh" id="Box"]

[sub_resource type="MeshLibrary" id="Library"]
item/0/name = "road"
item/0/mesh = SubResource("Box")

[node name="Track" type="GridMap"]
mesh_library = SubResource("Library")
data = {
"cells": PackedInt32Array(0, 0, 0)
}
"#;

const CRATES: &str = r#"[
    Piece(id: "floor", mount: Cell(layer: "floor")),
    Piece(id: "crate", mount: Cell()),
    Piece(id: "barrel", mount: Cell()),
    Terrain(id: "grass"),
]"#;

pub const SHIPPED: &str = "game/levels/main.level.ron";

pub struct Fixture {
    pub desk: Desk,
    /// Where the page's commands are typed.
    pub folder: &'static str,
}

impl Fixture {
    /// Each has `game`, a project whose level holds one crate, with a Tiled map and a Godot scene beside it.
    pub fn of(page: &Page) -> Self {
        let mut fixture = Self { desk: Desk::new(), folder: "." };
        fixture.desk.write("game/kits/crates.ron", CRATES);
        fixture.desk.write(SHIPPED, r#"[Version(1), Cell("crate", 1, 0, 0)]"#);
        fixture.desk.write("game/scenes/main.tscn", SCENE);
        ["", "game/maps/"].into_iter().for_each(|folder| fixture.add_map(folder));
        match page.name.as_str() {
            "kits" => fixture.add_download(),
            "exporting" => fixture.enter_project_with_targets(page.blocks_in("ron").next().unwrap()),
            "teams" => assert_eq!(in_repository("git", &fixture.desk.path(""), "init").code, 0),
            "mods" => fixture.add_mods(),
            _ => {}
        }
        fixture
    }

    /// Returns what it printed.
    pub fn run(&self, arguments: &str) -> String {
        let (code, printed) = self.desk.run(&arguments.split(' ').collect::<Vec<_>>());
        assert_eq!(code, 0, "gridwright {arguments}: {printed}");
        printed
    }

    /// A copy of the shipped level, changed by a script. `CRATE` in it stands for the crate's id.
    pub fn edit_copy(&self, copy: &str, script: &str) {
        let level = gridwright::open_level::OpenLevel::open(&self.desk.path(SHIPPED)).unwrap();
        let id = level.document.level().pieces().next().unwrap().id;
        self.desk.write(copy, &self.desk.read(SHIPPED));
        self.desk.write("script.ron", &format!("[{}]", script.replace("CRATE", &format!("\"{id}\""))));
        self.run(&format!("apply {copy} script.ron"));
    }

    fn add_map(&self, folder: &str) {
        self.desk.write(&format!("{folder}town.tmx"), MAP);
        image::RgbaImage::new(16, 8).save(self.desk.path(&format!("{folder}a.png"))).unwrap();
    }

    fn add_download(&self) {
        self.run("new my-game");
        fs::create_dir(self.desk.path("Downloads")).unwrap();
        fs::rename(self.desk.path("Navette spatiale"), self.desk.path("Downloads/castle-kit")).unwrap();
    }

    fn enter_project_with_targets(&mut self, project: &str) {
        self.run("new my-game");
        self.desk.write("my-game/gridwright.ron", project);
        for level in ["main", "town"] {
            self.desk.write(&format!("my-game/levels/{level}.level.ron"), r#"[Version(1), Cell("floor", 0, 0, 0)]"#);
        }
        self.folder = "my-game";
    }

    fn add_mods(&self) {
        self.desk.write("my-mod/kits/urn.ron", r#"[Piece(id: "urn", mount: Cell())]"#);
        self.desk.write("edited.level.ron", r#"[Version(1), Cell("crate", 1, 0, 0), Cell("urn", 2, 0, 0)]"#);
        self.edit_copy("game/levels/other.level.ron", r#"Place(piece: "barrel", at: Cell(3, 0))"#);
        self.run(&format!("mod make {SHIPPED} game/levels/other.level.ron -o other/main.mod.ron"));
        self.desk.write("game/maps/edited.tmx", &MAP.replace("1,1", "1,2"));
        self.run("mod make game/maps/town.tmx game/maps/edited.tmx -o my-mod/town.mod.ron");
    }
}
