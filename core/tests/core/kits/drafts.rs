use gridwright_core::catalog::Role;
use gridwright_core::kit::draft::Kind;
use gridwright_core::kit::faults;
use gridwright_core::kit::import::Sizing;

use crate::kits::workshop::{Workshop, assert_piece, block, run_script};

/// 3 m cells and 2.4 m storeys, with every pivot on a corner of the cell.
fn corner_pivoted() -> Workshop {
    let shop = Workshop::new();
    let (west, north) = (block([0.0; 3], [0.2, 2.4, 3.0]), block([0.0; 3], [3.0, 2.4, 0.2]));
    shop.model("SM_Floor_01", &block([0.0; 3], [3.0, 0.1, 3.0]));
    shop.model("SM_Floor_Long", &block([0.0; 3], [6.0, 0.1, 3.0]));
    shop.model("SM_Wall_01", &west);
    shop.model("SM_Wall_Long", &block([0.0; 3], [6.0, 2.4, 0.2]));
    shop.model("SM_Wall_Door", &west);
    shop.model("SM_Wall_Corner", &(west + &north));
    shop.model("SM_Roof", "Wedge(size: (3, 1.32, 3.3), at: (1.65, -0.12, 1.5), yaw: 90)");
    shop.model("SM_Roof_Hip", "HipOuter(size: (3, 1.2, 3), at: (1.5, 0, 1.5), yaw: 180)");
    shop.model("SM_Roof_Ridge", "Gable(size: (3, 0.6, 3), at: (1.5, 0, 1.5))");
    shop.model("SM_Stairs", "Stairs(size: (3, 2.4, 6), at: (3, 0, 1.5), steps: 8, yaw: 270)");
    shop.model("SM_Table", &block([0.0; 3], [2.4, 0.8, 2.2]));
    shop.model("SM_Mug", &block([5.0, 1.0, 5.0], [5.2, 1.2, 5.2]));
    shop.model("SM_Sconce", &block([0.0, -0.2, -0.1], [0.3, 0.2, 0.1]));
    shop
}

#[test]
fn corner_pivots_are_moved_to_each_mounts_origin() {
    let shop = corner_pivoted();
    let project = shop.import();
    let grid = project.catalog().project.grid();
    assert_eq!((grid.cell().x, grid.storey_height, grid.height_step), (3.0, 2.4, 0.6));
    let wall = |span| format!("Edge(span: {span}, thickness: 0.2, dressing: Outward)");
    assert_piece(
        &project,
        "SM_Floor_Long",
        r#"Cell(size: (2, 1), layer: "floor")"#,
        [-3.0, 0.0, -1.5],
        [3.0, 0.1, 1.5],
    );
    assert_piece(&project, "SM_Wall_01", &wall(1), [-1.5, 0.0, -0.2], [1.5, 2.4, 0.0]);
    assert_piece(&project, "SM_Wall_Long", &wall(2), [-3.0, 0.0, -0.2], [3.0, 2.4, 0.0]);
    assert_piece(&project, "SM_Wall_Corner", "Corner(arms: [East, South])", [0.0; 3], [3.0, 2.4, 3.0]);
    assert_piece(&project, "SM_Stairs", "Cell(size: (1, 2))", [-1.5, 0.0, -3.0], [1.5, 2.4, 3.0]);
    assert_piece(&project, "SM_Roof", r#"Cell(layer: "roof", rise: 2)"#, [-1.5, 2.28, -1.5], [1.5, 3.6, 1.8]);
    assert_piece(&project, "SM_Roof_Ridge", r#"Cell(layer: "roof")"#, [-1.5, 2.4, -1.5], [1.5, 3.0, 1.5]);
    assert_piece(&project, "SM_Mug", "Free()", [-0.1, 0.0, -0.1], [0.1, 0.2, 0.1]);
    assert_piece(&project, "SM_Sconce", "Face(height: 1.32)", [-0.1, -0.2, 0.0], [0.1, 0.2, 0.3]);
    assert_eq!(faults(&project), []);
}

#[test]
fn stairs_climb_north_and_hips_are_highest_at_the_north_west() {
    let shop = corner_pivoted();
    let project = shop.import();
    let top = |id: &str, x: f32, z: f32| {
        let model = &project.catalog().piece(id.into()).unwrap().look().model;
        10.0 - model.raycast([x, 10.0, z].into(), [0.0, -1.0, 0.0].into()).unwrap().0
    };
    assert!(top("SM_Stairs", 0.0, -2.5) > top("SM_Stairs", 0.0, 2.5) + 1.5);
    assert!(top("SM_Roof_Hip", -1.4, -1.4) > top("SM_Roof_Hip", 1.4, -1.4).max(top("SM_Roof_Hip", -1.4, 1.4)) + 1.0);
}

#[test]
fn the_drafts_build_a_room_whose_floor_cannot_be_taken_away() {
    let script = r#"[
        Place(piece: "SM_Wall_01", at: Edge(0, 0, North)),
        Place(piece: "SM_Table", at: Cell(0, 0)),
        Place(piece: "SM_Floor_01", at: Cell(0, 0), name: "floor"),
        Fill(piece: "SM_Wall_01", shape: Outline, from: (0, 0), to: (0, 0)),
        Place(piece: "SM_Wall_Door", at: Edge(0, 0, South)),
        Place(piece: "SM_Sconce", at: Face(0, 0, North)),
        Place(piece: "SM_Roof_Ridge", at: Cell(0, 0)),
        Place(piece: "SM_Roof_Ridge", at: Cell(9, 9)),
        Remove(target: "floor"),
    ]"#;
    let shop = corner_pivoted();
    let (document, refusals) = run_script(&shop.import(), script);
    assert_eq!(
        refusals,
        ["no_support", "no_support", "no_span", "no_support", "too_far", "no_support", "has_dependants"]
    );
    assert_eq!(document.level().piece_count(), 7);
}

#[test]
fn a_gable_stands_on_the_walls_of_a_storey_with_no_floor() {
    let script = r#"[
        Place(piece: "SM_Floor_01", at: Cell(0, 0)),
        Fill(piece: "SM_Wall_01", shape: Outline, from: (0, 0), to: (0, 0)),
        Fill(piece: "SM_Wall_01", shape: Outline, from: (0, 0), to: (0, 0), storey: 1),
        Place(piece: "SM_Wall_01", at: Edge(0, 0, West), storey: 2),
    ]"#;
    assert_eq!(run_script(&corner_pivoted().import(), script).0.level().piece_count(), 10);
}

#[test]
fn shapes_alone_are_enough_when_the_names_are_not_english() {
    let shop = Workshop::new();
    let (east, south) = (block([0.65, 0.0, -0.75], [0.75, 2.0, 0.75]), block([-0.75, 0.0, 0.65], [0.75, 2.0, 0.75]));
    let jambs = block([0.65, 0.0, -0.75], [0.75, 2.0, -0.4]) + &block([0.65, 0.0, 0.4], [0.75, 2.0, 0.75]);
    shop.model("sol", &block([-0.75, -0.1, -0.75], [0.75, 0.0, 0.75]));
    shop.model("mur", &east);
    shop.model("angle", &(east + &south));
    shop.model("porte", &(jambs + &block([0.65, 1.7, -0.4], [0.75, 2.0, 0.4])));
    shop.model("escalier", "Stairs(size: (1.5, 2, 1.5), steps: 8, yaw: 180)");
    shop.model("toit", "Wedge(size: (1.5, 1, 1.5))");
    shop.model("tonneau", "Cylinder(size: (0.5, 0.7, 0.5))");
    let kinds: Vec<Kind> = shop.survey().candidates.iter().map(|model| model.kind).collect();
    assert_eq!(kinds, [Kind::Wall, Kind::Stairs, Kind::Wall, Kind::Door, Kind::Floor, Kind::Roof, Kind::Prop]);
    let project = shop.import();
    assert_piece(&project, "mur", "Edge(thickness: 0.1, dressing: Outward)", [-0.75, 0.0, -0.1], [0.75, 2.0, 0.0]);
    let corner = r#"Cell(layer: "wall", edges: [West, North])"#;
    assert_piece(&project, "angle", corner, [-0.75, 0.0, -0.75], [0.75, 2.0, 0.75]);
    assert_eq!(project.catalog().piece("porte".into()).unwrap().spec.role, Some(Role::Door));
}

#[test]
fn a_junctions_arms_set_the_cell_of_a_kit_with_no_half_pieces() {
    let shop = Workshop::new();
    let wall = block([-2.5, 0.0, -0.2], [2.5, 3.0, 0.2]);
    shop.model("Ground", &block([-2.5, -0.2, -2.5], [2.5, 0.0, 2.5]));
    shop.model("Partition", &wall);
    shop.model("PartitionT", &(wall + &block([-0.2, 0.0, -2.5], [0.2, 3.0, 0.0])));
    let project = shop.import();
    assert_eq!(project.catalog().project.grid().cell().x, 2.5);
    let edge = "Edge(span: 2, thickness: 0.4, dressing: Outward)";
    assert_piece(&project, "Partition", edge, [-2.5, 0.0, -0.2], [2.5, 3.0, 0.2]);
    assert_piece(&project, "PartitionT", "Corner(arms: [North, East, West])", [-2.5, 0.0, -2.5], [2.5, 3.0, 0.2]);
}

#[test]
fn walls_that_overlap_at_their_ends_do_not_widen_the_cell() {
    let shop = Workshop::new();
    shop.model("floor", &block([-1.25, 0.0, -1.25], [1.25, 0.1, 1.25]));
    (0..4).for_each(|n| shop.model(&format!("wall{n}"), &block([-1.35, -1.5, -0.1], [1.35, 1.5, 0.1])));
    let project = shop.import();
    assert_eq!(project.catalog().project.grid().cell().x, 2.5);
    assert_piece(&project, "wall0", "Edge(thickness: 0.2, dressing: Outward)", [-1.35, 0.0, -0.1], [1.35, 3.0, 0.1]);
}

#[test]
fn a_project_with_pieces_keeps_its_grid_and_the_kit_can_be_scaled_to_it() {
    let shop = corner_pivoted();
    std::fs::write(shop.root.join("kits/own.ron"), r#"[Piece(id: "own", mount: Free())]"#).unwrap();
    let mut import = shop.survey();
    assert_eq!(import.sizing, Sizing::Scale(1.0));
    import.sizing = Sizing::Scale(import.scale_to_fit());
    import.commit().unwrap();
    // A later model follows the kit's scale and grid, though it is alone in the folder.
    std::fs::remove_dir_all(&shop.download).unwrap();
    shop.model("SM_Floor_Hall", &block([0.0; 3], [6.0, 0.3, 6.0]));
    let project = shop.import();
    assert_eq!(project.catalog().project.grid().cell().x, 1.0);
    assert_piece(
        &project,
        "SM_Floor_Hall",
        r#"Cell(size: (2, 2), layer: "floor")"#,
        [-1.0, 0.0, -1.0],
        [1.0, 0.1, 1.0],
    );
}

#[test]
fn any_model_can_be_corrected_to_any_kind() {
    let shop = corner_pivoted();
    shop.model("far", &block([3e6, 0.0, 0.0], [4e6, 1e5, 1.0]));
    shop.write("line.obj", "v 0 0 0\nv 0 1 0\nv 0 2 0\nf 1 2 3\n");
    shop.write("broken.glb", "glTF");
    let import = shop.survey();
    for (mut model, kind) in import.candidates.iter().flat_map(|model| Kind::ALL.map(|kind| (model.clone(), kind))) {
        model.kind = kind;
        let definition = gridwright_core::catalog::Definition::Piece(Box::new(model.draft(&import.drafter())));
        assert_eq!(definition.validate(), Ok(()), "{} as {kind:?}", model.id);
    }
}

#[test]
fn a_roof_is_level_over_a_stairwell() {
    let script = r#"[
        Room(from: (0, 0), to: (3, 3)),
        Place(piece: "SM_Stairs", at: Cell(0, 1)),
        AddStorey(at: (2, 2)),
        Fill(piece: "SM_Roof_Ridge", shape: Line, from: (0, 1), to: (3, 1), storey: 1),
    ]"#;
    let (document, _) = run_script(&corner_pivoted().import(), script);
    let datums: Vec<_> = document.level().pieces().filter(|it| it.def == "SM_Roof_Ridge").map(|it| it.datum).collect();
    assert_eq!(datums, [0.2; 4]);
}
