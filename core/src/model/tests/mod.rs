#[cfg(feature = "model-files")]
mod fixture;
mod geometry;
#[cfg(feature = "model-files")]
mod gltf;
#[cfg(feature = "model-files")]
mod images;
#[cfg(feature = "model-files")]
mod obj;
mod shapes;

use glam::Vec3;

use super::{Model, Part};

/// Positive when the faces wind outward.
fn volume(model: &Model) -> f32 {
    model.parts.iter().flat_map(Part::triangle_corners).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[track_caller]
fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} is not {expected:?}");
}

#[track_caller]
fn assert_normals_follow_winding(model: &Model) {
    for part in &model.parts {
        for ([a, b, c], indices) in part.triangle_corners().zip(part.indices.chunks(3)) {
            for normal in indices.iter().map(|&index| Vec3::from(part.normals[index as usize])) {
                assert!(normal.is_normalized() && normal.dot((b - a).cross(c - a)) > 0.0, "{normal} on {a} {b} {c}");
            }
        }
    }
}

#[cfg(not(feature = "model-files"))]
#[test]
fn loading_names_the_missing_feature() {
    let (path, images) = (std::path::Path::new("wall.glb"), super::ImageCache::default());
    assert!(super::load(path, &images, &mut Vec::new()).unwrap_err().to_string().contains("model-files"));
    assert!(super::load_image(path, &images).unwrap_err().to_string().contains("model-files"));
}
