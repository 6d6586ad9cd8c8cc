//! glTF, read back by the model loader and as JSON.

use gridwright_core::exchange::{ExportOptions, Meshes};
use gridwright_core::glam::{Affine3A, Quat, Vec3};
use gridwright_core::model::{ImageCache, load};
use serde_json::Value;

use super::{HOUSE, level, made, shown, spikes};

fn with(meshes: Meshes) -> ExportOptions {
    ExportOptions { meshes, ..ExportOptions::default() }
}

/// The JSON and the binary data.
fn chunks(glb: &[u8]) -> (Value, &[u8]) {
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    (serde_json::from_slice(&glb[20..end]).unwrap(), glb.get(end + 8..).unwrap_or_default())
}

fn assert_are_the_spikes(found: &[Vec3]) {
    let document = spikes();
    let expected: Vec<_> =
        document.level().pieces().flat_map(|it| shown(&document, document.view().placed(it))).collect();
    assert_eq!(found.len(), expected.len());
    assert!(expected.iter().all(|at| found.iter().any(|other| at.distance(*other) < 1e-3)));
}

#[test]
fn every_yaw_and_flip_reads_back_as_nodes_and_merged() {
    let folder = tempfile::tempdir().unwrap();
    for meshes in [Meshes::Nodes, Meshes::Merged] {
        let bundle = made(&spikes(), folder.path().join("a.glb"), with(meshes));
        bundle.write().unwrap();
        assert_eq!(chunks(&bundle.bytes).0["meshes"].as_array().unwrap().len(), 1);
        let model = load(&bundle.path, &ImageCache::default(), &mut Vec::new()).unwrap().model;
        assert_are_the_spikes(&model.parts[0].positions.iter().map(|&at| at.into()).collect::<Vec<_>>());
    }
}

#[test]
fn instances_stand_in_the_same_places_and_are_never_mirrored_themselves() {
    let bundle = made(&spikes(), "a.glb", with(Meshes::Instanced));
    let ((json, binary), mut found) = (chunks(&bundle.bytes), Vec::new());
    let floats = |accessor: &Value| -> Vec<f32> {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let view = &json["bufferViews"][number(&json["accessors"][number(accessor)]["bufferView"])];
        let bytes = &binary[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
    };
    let vertices = floats(&json["meshes"][0]["primitives"][0]["attributes"]["POSITION"]);
    for node in json["nodes"].as_array().unwrap().iter().filter(|node| node["mesh"] == 0) {
        let attributes = &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let [moves, turns, scales] = ["TRANSLATION", "ROTATION", "SCALE"].map(|name| floats(&attributes[name]));
        let [shift, mirror] =
            ["translation", "scale"].map(|key| serde_json::from_value::<Vec3>(node[key].clone()).unwrap());
        for ((at, turn), scale) in moves.chunks(3).zip(turns.chunks(4)).zip(scales.chunks(3)) {
            let (scale, turn) = (Vec3::from_slice(scale), Quat::from_slice(turn));
            let place = Affine3A::from_scale_rotation_translation(scale, turn, Vec3::from_slice(at));
            assert!(place.matrix3.determinant() > 0.0);
            found.extend(vertices.chunks(3).map(|at| shift + mirror * place.transform_point3(Vec3::from_slice(at))));
        }
    }
    assert_are_the_spikes(&found);
}

#[test]
fn pieces_with_data_keep_their_nodes_and_markers_have_no_mesh() {
    let document = level(&format!(r#"{HOUSE} Place(piece: "trigger", at: Cell(9, 9), name: "a\"b")"#));
    for meshes in [Meshes::Nodes, Meshes::Instanced, Meshes::Merged] {
        let bundle = made(&document, "a.glb", with(meshes));
        let json = chunks(&bundle.bytes).0;
        let node = |name: &str| json["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap();
        assert_eq!(node("lever")["extras"]["fields"]["opens"], node("front")["extras"]["id"]);
        assert!(node("a\"b")["mesh"].is_null() && node("a\"b")["extras"]["fields"]["two words"] == 2);
        assert!(node("Terrain")["children"][0].is_number());
        assert_eq!(bundle.notes.iter().any(|note| note.contains("batched")), meshes != Meshes::Nodes);
    }
}
