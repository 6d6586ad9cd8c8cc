//! A Godot scene in the window.

use crate::driver::Driver;

const SCENE: &str = r#"[gd_scene format=3]

[sub_resource type="BoxMesh" id="Box"]

[sub_resource type="MeshLibrary" id="Library"]
item/2/name = "crate"
item/2/mesh = SubResource("Box")

[node name="World" type="Node3D"]

[node name="Coarse" type="GridMap" parent="."]
mesh_library = SubResource("Library")
data = {
"cells": PackedInt32Array(0, 0, 2)
}

[node name="Fine" type="GridMap" parent="."]
transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 0.25, 0, 0)
mesh_library = SubResource("Library")
cell_size = Vector3(1, 1, 1)
"#;

#[test]
fn a_tilted_piece_goes_on_the_active_layer_and_is_saved_into_the_scene() {
    let mut driver = Driver::on_file("yard.tscn", SCENE);
    driver.choose("crate");
    assert!(driver.shows("on Coarse"));
    driver.keys("C");
    driver.click((2.5, 0.5, 0.0));
    driver.press_last("Layers");
    driver.press("Build on Fine");
    // (-2.25, 0, 3.5) in the world is in the middle of the cell (-4, -3) of Fine.
    driver.click((-1.125, 1.75, 0.0));
    driver.keys("S");
    driver.click((0.5, 0.5, 1.0));
    driver.keys("C C Ctrl+S");

    let coarse = SCENE.replace("(0, 0, 2)", "(0, 0, 524290, 2, 0, 262146)");
    let wanted = format!("{coarse}data = {{\n\"cells\": PackedInt32Array(65532, 65533, 262146)\n}}\n");
    driver.wait_for("the save", |driver| std::fs::read_to_string(driver.scratch("yard.tscn")).unwrap() != SCENE);
    assert_eq!(std::fs::read_to_string(driver.scratch("yard.tscn")).unwrap(), wanted);
}
