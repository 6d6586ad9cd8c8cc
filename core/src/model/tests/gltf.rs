use std::assert_matches;

use base64::Engine;
use glam::Vec2;
use serde_json::{Value, json};

use super::fixture::{Folder, png};
use super::{assert_near, assert_normals_follow_winding};
use crate::model::{Alpha, Fault, Filter, Loaded, ModelError, Wrap};

/// The corners of a unit square in strip order, each followed by a byte colour; then byte indices.
fn buffer() -> Vec<u8> {
    let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let vertex = |corner: [f32; 3]| corner.into_iter().flat_map(f32::to_le_bytes).chain([255, 0, 0, 0]);
    corners.into_iter().flat_map(vertex).chain([0, 1, 3, 2]).collect()
}

fn embedded(bytes: &[u8]) -> Value {
    let uri = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
    json!({"uri": uri, "byteLength": bytes.len()})
}

fn square() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "mode": 5}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 4},
            {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 4},
            {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 4},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 64, "byteStride": 16},
            {"buffer": 0, "byteOffset": 64, "byteLength": 4},
        ],
        "buffers": [embedded(&buffer())],
    })
}

fn primitive(document: &mut Value) -> &mut Value {
    &mut document["meshes"][0]["primitives"][0]
}

fn load_edited(edit: impl FnOnce(&mut Value)) -> Result<Loaded, ModelError> {
    let mut document = square();
    edit(&mut document);
    Folder::new().load("Square.GLTF", format!("\u{feff}{document}"))
}

fn glb() -> Vec<u8> {
    let mut document = square();
    document["buffers"][0] = json!({"byteLength": 68});
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + 68), word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(68), b"BIN\0", &buffer()].concat()
}

#[test]
fn strips_and_fans_face_one_way_with_interleaved_colours() {
    let strip = load_edited(|_| ());
    let fan =
        load_edited(|d| *primitive(d) = json!({"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 3, "mode": 6}));
    for model in [strip.unwrap().model, fan.unwrap().model] {
        assert_eq!(model.parts[0].normals, [[0.0, 0.0, 1.0]; 6]);
        assert_eq!(model.parts[0].colors, [[1.0, 0.0, 0.0, 1.0]; 6]);
    }
}

#[test]
fn a_mirrored_hierarchy_places_meshes_and_named_nodes() {
    let nodes =
        json!([{"scale": [-2, 1, 1], "children": [1]}, {"name": "FaceSocket", "translation": [1, 0, 0], "mesh": 0}]);
    let model = load_edited(|d| d["nodes"] = nodes).unwrap().model;
    assert_near(model.bounds.min, [-4.0, 0.0, 0.0]);
    assert_normals_follow_winding(&model);
    assert_eq!(model.nodes[0].name, "FaceSocket");
    assert_near(model.nodes[0].model_from_node.translation.into(), [-2.0, 0.0, 0.0]);
}

#[test]
fn sparse_values_replace_their_elements() {
    let sparse = json!({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 48}});
    let model = load_edited(|d| d["accessors"][0]["sparse"] = sparse).unwrap().model;
    assert_eq!(model.parts[0].positions[0], [1.0, 1.0, 0.0]);
}

#[test]
fn a_texture_takes_its_uv_set_transform_and_sampler_or_warns_if_missing() {
    let transform = json!({"texCoord": 1, "offset": [0, 5], "scale": [2, 2], "rotation": std::f32::consts::FRAC_PI_2});
    let mut document = square();
    *primitive(&mut document) = json!({"attributes": {"POSITION": 0, "TEXCOORD_1": 2}, "mode": 5, "material": 0});
    document["materials"] = json!([{
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}}},
        "alphaMode": "MASK",
        "extensions": {"KHR_materials_unlit": {}},
    }]);
    document["textures"] = json!([{"source": 0, "sampler": 0}]);
    document["samplers"] = json!([{"magFilter": 9728, "wrapS": 33071}]);
    document["images"] = json!([{"uri": "old%20wood.png"}]);

    let mut folder = Folder::new();
    assert!(folder.load("a.gltf", document.to_string()).unwrap().warnings[0].contains("old wood.png"));
    assert_eq!(folder.sources, [folder.path("a.gltf"), folder.path("old wood.png")]);

    folder.write("old wood.png", &png()[..40]);
    assert!(folder.load("a.gltf", document.to_string()).unwrap_err().to_string().contains("old wood.png"));

    folder.write("old wood.png", png());
    let part = folder.load("a.gltf", document.to_string()).unwrap().model.parts.remove(0);
    assert_near(Vec2::from(part.uvs[1]).extend(0.0), [0.0, 3.0, 0.0]);
    assert_eq!((part.material.alpha, part.material.unlit), (Alpha::Mask(0.5), true));
    let texture = part.material.texture.unwrap();
    assert_eq!((texture.filter, texture.wrap), (Filter::Nearest, [Wrap::Clamp, Wrap::Repeat]));
}

#[test]
fn meshopt_views_are_unpacked_and_filtered() {
    // Mantissas over an exponent of -1.
    let positions = [[0, 0, 0], [3, 0, 0], [0, 5, 0]].map(|corner| corner.map(|mantissa: u32| 0xff00_0000 | mantissa));
    let positions = meshopt::encode_vertex_buffer(&positions).unwrap();
    let normals = meshopt::encode_vertex_buffer(&[[127_i8, 127, 127, 0]; 3]).unwrap();
    let triangles = meshopt::encode_index_buffer(&[0, 2, 1], 3).unwrap();
    let sequence = vec![0xd1, 0, 8, 2, 0, 0, 0, 0];
    for (mode, indices) in [("TRIANGLES", triangles), ("INDICES", sequence)] {
        let streams = [
            (&positions, 12, "ATTRIBUTES", "EXPONENTIAL"),
            (&normals, 4, "ATTRIBUTES", "OCTAHEDRAL"),
            (&indices, 2, mode, "NONE"),
        ];
        let views = streams.iter().enumerate().map(|(buffer, (bytes, stride, mode, filter))| {
            let packed = json!({"buffer": buffer, "byteLength": bytes.len(), "byteStride": stride, "count": 3, "mode": mode, "filter": filter});
            json!({"buffer": 3, "byteLength": stride * 3, "byteStride": stride, "extensions": {"EXT_meshopt_compression": packed}})
        });
        let loaded = load_edited(|d| {
            d["buffers"] = json!([embedded(&positions), embedded(&normals), embedded(&indices), {"byteLength": 36}]);
            d["bufferViews"] = views.collect();
            d["accessors"] = json!([
                {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                {"bufferView": 1, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 3},
                {"bufferView": 2, "componentType": 5123, "type": "SCALAR", "count": 3},
            ]);
            *primitive(d) = json!({"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2});
        });
        let model = loaded.unwrap().model;
        assert_near(model.bounds.max, [1.5, 2.5, 0.0]);
        assert_near(model.parts[0].normals[0].into(), [0.0, 0.0, -1.0]);
        assert_normals_follow_winding(&model);
    }
}

#[test]
fn lines_are_skipped_with_a_warning() {
    let loaded = load_edited(|d| primitive(d)["mode"] = json!(1)).unwrap();
    assert!(loaded.model.bounds.is_empty() && loaded.warnings[0].contains("lines"));
}

#[test]
fn bad_documents_are_refused_with_their_cause() {
    let refusal = |edit: fn(&mut Value)| load_edited(edit).unwrap_err().to_string();
    assert!(refusal(|d| d["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])).contains("re-export"));
    assert!(refusal(|d| d["nodes"][0]["children"] = json!([0])).contains("ancestor"));
    assert!(refusal(|d| d["nodes"][0]["mesh"] = json!(7)).contains("mesh 7"));
    assert!(refusal(|d| d["nodes"][0]["scale"] = json!([1e60, 1, 1])).contains("finite"));
    assert!(refusal(|d| d["accessors"][0]["count"] = json!(5)).contains("past the end"));
    assert!(refusal(|d| d["accessors"][0]["count"] = json!(u64::MAX)).contains("limit"));
    assert!(refusal(|d| d["accessors"][1]["count"] = json!(3)).contains("differ"));
    assert!(refusal(|d| d["bufferViews"][0]["byteOffset"] = json!(u64::MAX)).contains("shorter"));
    assert!(refusal(|d| d["buffers"][0]["uri"] = json!("gone.bin")).contains("gone.bin"));
    assert!(refusal(|d| d["buffers"][0] = embedded(&[255; 68])).contains("finite"));
}

#[test]
fn a_truncated_glb_is_an_error_and_a_corrupted_one_is_an_error_or_a_sound_model() {
    let (mut folder, whole) = (Folder::new(), glb());
    assert_eq!(folder.load("a.glb", &whole).unwrap().model.triangles(), 2);
    for place in 0..whole.len() {
        assert_matches!(folder.load("a.glb", &whole[..place]).unwrap_err().fault, Fault::Damaged(_));
        for byte in [0, b'9', 0xff] {
            let mut corrupted = whole.clone();
            corrupted[place] = byte;
            if let Ok(loaded) = folder.load("a.glb", corrupted) {
                assert!(loaded.model.bounds.size().is_finite());
            }
        }
    }
}
