//! A library's items as models.

use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::model::{self, Alpha, Filter, ImageCache, Loaded, ModelError};

use super::{Game, LIBRARY, SCENE};

/// Clockwise from above, as Godot has a floor.
const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 0.0, 4.0]];
const SPLIT: u64 = 1 << 35;

fn bytes(data: impl IntoIterator<Item = u8>) -> String {
    format!("PackedByteArray({})", data.into_iter().map(|byte| byte.to_string()).collect::<Vec<_>>().join(", "))
}

fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn library(resources: &str, item: &str) -> String {
    format!("[gd_resource type=\"MeshLibrary\" format=4]\n{resources}\n[resource]\nitem/0/name = \"block\"\n{item}\n")
}

fn with_surface(format: u64, vertices: Vec<u8>, attributes: Vec<u8>) -> String {
    let (vertices, attributes) = (bytes(vertices), bytes(attributes));
    let resources = format!(
        r#"[sub_resource type="Image" id="Pixels"]
data = {{ "data": PackedByteArray("AQID"), "format": "RGB8", "height": 1, "mipmaps": false, "width": 1 }}
[sub_resource type="ImageTexture" id="Texture"]
image = SubResource("Pixels")
[sub_resource type="StandardMaterial3D" id="Paint"]
albedo_texture = SubResource("Texture")
[sub_resource type="ArrayMesh" id="Mesh"]
_surfaces = [{{ "aabb": AABB(0, 0, 0, 2, 0, 4), "format": {format}, "primitive": 3, "vertex_count": 3,
"index_data": PackedByteArray("AAABAAIA"), "vertex_data": {vertices}, "attribute_data": {attributes},
"material": SubResource("Paint"), "uv_scale": Vector4(4, 4, 0, 0) }}]"#
    );
    library(&resources, "item/0/mesh = SubResource(\"Mesh\")")
}

pub(super) fn compressed() -> String {
    // The normal is +Z turned a quarter about +X.
    let positions = [0, 0, 0, 49151, 65535, 0, 0, 49151, 0, 0, 65535, 49151];
    let vertices = [shorts(&positions), shorts(&[65535, 32768].repeat(3))].concat();
    with_surface(SPLIT | 1 << 29 | 0x1017, vertices, shorts(&[32768, 32768, 65535, 32768, 32768, 49151]))
}

fn first_item(game: &Game) -> Result<Loaded, ModelError> {
    model::load(&game.path("art/library.tres#0"), &ImageCache::default(), &mut Vec::new())
}

#[test]
fn each_layout_of_an_array_mesh_gives_the_same_triangle() {
    let (uvs, up_and_tangent) = (floats(&[0.0, 0.0, 2.0, 0.0, 0.0, 1.0]), shorts(&[32768, 65535, 0, 0]));
    let split = [floats(CORNERS.as_flattened()), up_and_tangent.repeat(3)].concat();
    let interleaved = CORNERS.iter().flat_map(|corner| [floats(corner), vec![0; 8]].concat()).collect();
    let plain = [(SPLIT, split), (0, interleaved)].map(|(flag, data)| with_surface(flag | 0x1017, data, uvs.clone()));
    for library in plain.into_iter().chain([compressed()]) {
        let Loaded { model, warnings } = first_item(&Game::with(SCENE, &library)).unwrap();
        let part = &model.parts[0];
        let corners = part.triangle_corners().next().unwrap();
        assert_eq!((corners.map(Vec3::into), warnings), ([CORNERS[0], CORNERS[2], CORNERS[1]], vec![]));
        assert!(part.normals.iter().all(|&normal| Vec3::Y.abs_diff_eq(normal.into(), 1e-3)), "{:?}", part.normals);
        let uvs = part.indices.iter().map(|&index| part.uvs[index as usize].map(|it| (it * 100.0).round() / 100.0));
        assert_eq!(uvs.collect::<Vec<_>>(), [[0.0, 0.0], [0.0, 1.0], [2.0, 0.0]]);
        assert_eq!(part.material.texture.as_ref().unwrap().image.rgba, [1, 2, 3, 255]);
    }
}

#[test]
fn meshes_materials_and_textures_are_followed_into_other_files() {
    let item =
        "item/0/mesh = ExtResource(\"1\")\nitem/0/mesh_transform = Transform3D(2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 5, 0)";
    let with_mesh = |path| library(&format!("[ext_resource type=\"Mesh\" path=\"{path}\" id=\"1\"]"), item);
    let game = Game::with(SCENE, &with_mesh("res://meshes/box.tres"));
    let refers = |class, path, property| {
        format!(
            "[gd_resource type=\"{class}\" format=3]\n[ext_resource path=\"{path}\" id=\"1\"]\n[resource]\n\
             {property} = ExtResource(\"1\")\nalbedo_color = Color(0.5, 1, 1, 0.5)\ntransparency = 1\ntexture_filter = 2"
        )
    };
    game.write("meshes/box.tres", refers("BoxMesh", "paint.tres", "material"));
    game.write("meshes/paint.tres", refers("StandardMaterial3D", "res://art/wood.png", "albedo_texture"));
    assert!(first_item(&game).unwrap().warnings[0].contains("wood.png, but the file does not exist"));
    image::RgbaImage::new(2, 2).save(game.path("art/wood.png")).unwrap();

    let model = first_item(&game).unwrap().model;
    assert_eq!((model.bounds.min, model.bounds.max), (vec3(-1.0, 4.5, -0.5), vec3(1.0, 5.5, 0.5)));
    let material = &model.parts[0].material;
    assert_eq!(((material.color[0] * 1000.0).round(), material.alpha), (214.0, Alpha::Blend));
    assert_eq!(material.texture.as_ref().map(|it| (it.image.width, it.filter)), Some((2, Filter::Nearest)));
    let files = game.with_map(|map| map.kit()).unwrap().files;
    assert!(["meshes/box.tres", "meshes/paint.tres", "art/wood.png"].iter().all(|it| files.contains(&game.path(it))));

    game.write("art/library.tres", with_mesh("res://meshes/ramp.obj"));
    game.write("meshes/ramp.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_eq!(first_item(&game).unwrap().model.bounds.max, vec3(2.0, 6.0, 0.0));
}

#[test]
fn an_embedded_library_is_read_from_the_scene() {
    let own = LIBRARY.split_once('\n').unwrap().1.replace("[resource]", "[sub_resource type=\"MeshLibrary\" id=\"L\"]");
    let scene = SCENE.replace("ExtResource(\"1_lib\")", "SubResource(\"L\")").replacen("\n\n", &own, 1);
    let game = Game::with(&scene, "");
    let document = game.open();
    let look = document.level().catalog().piece("block".into()).unwrap().look();
    assert_eq!((look.model.bounds.max, look.model.parts[0].material.color), (Vec3::ONE, [1.0, 0.0, 0.0, 1.0]));
}

#[test]
fn a_mesh_that_cannot_be_read_is_a_named_box() {
    let binary = library("[ext_resource path=\"res://cube.mesh\" id=\"1\"]", "item/0/mesh = ExtResource(\"1\")");
    let cases = [
        (binary, "cube.mesh, but it is not a text resource"),
        (LIBRARY.replace("BoxMesh", "TextMesh"), "a TextMesh cannot be read"),
        (with_surface(SPLIT | 1, vec![0; 35], vec![]), "does not fit its format"),
        (library("", ""), "it has no mesh"),
    ];
    for (library, cause) in cases {
        let game = Game::with(SCENE, &library);
        assert!(
            game.notes().contains("\"block\" is shown as a box") && game.notes().contains(cause),
            "{}",
            game.notes()
        );
        let document = game.open();
        let block = super::piece_at(&document, "Floor", [1, 0, 0]).unwrap();
        let bounds = gridwright_core::fit::body_of(document.view(), block).bounds();
        assert_eq!(
            (block.title().as_str(), bounds.min, bounds.max),
            ("Block", vec3(2.0, 0.0, 0.0), vec3(4.0, 2.0, 2.0))
        );
    }
}
