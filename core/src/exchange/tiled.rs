//! A level of our own as a Tiled map: it is written back onto an empty one, with copies of its images beside it.

use std::collections::BTreeMap;

use super::bundle::MARK;
use super::picture::png_of;
use super::{Bundle, Source};
use crate::catalog::ImageFile;
use crate::file::has_suffix;
use crate::level::View;
use crate::maps::Map;
use crate::maps::tiled::write_with;
use crate::progress;
use crate::terrain::{resolve, terrain_chunks};

pub(super) fn export(source: Source, bundle: &mut Bundle) -> Result<(), String> {
    progress::reach("Choosing tiles", 0.05)?;
    let (view, folder) = (source.view(), format!("{}_images", bundle.stem()));
    let text = empty_map(view, has_suffix(&bundle.path, ".tmx"))?;
    progress::reach("Writing layers", 0.3)?;
    let mut images = BTreeMap::new();
    let mut name_image = |file: &ImageFile| {
        let (stem, image) = (file.path().file_stem().unwrap_or_default().to_string_lossy(), file.asset());
        // Two kits may each have an image of this name.
        let names = (1..).map(|count| format!("{folder}/{stem}{}.png", "_".repeat(count - 1)));
        let name = names.into_iter().find(|name| images.get(name).is_none_or(|known| *known == image));
        images.extend(name.clone().map(|name| (name, image)));
        name.unwrap_or_default()
    };
    let map = Map { path: &bundle.path, text: &text };
    let written = write_with(map, view.level(), &bundle.path, &mut name_image).map_err(|error| error.cause)?;
    progress::reach("Writing images", 0.8)?;
    for (name, image) in images.into_iter().filter_map(|(name, image)| Some((name, image?))) {
        bundle.companions.insert(name, png_of(&image)?);
    }
    bundle.notes.extend(written.left_out.into_iter().map(|what| format!("Left out: {what}")));
    bundle.bytes = written.text.into_bytes();
    Ok(())
}

/// Its cells have the pixels of the commonest tiles. It is infinite if any tile is north or west of the origin.
fn empty_map(view: View, is_xml: bool) -> Result<String, String> {
    let (mut counts, mut is_infinite) = (BTreeMap::<_, usize>::new(), false);
    let (layers, bounds) = (view.layers(), view.settings().bounds);
    for rect in terrain_chunks(view.level()).into_iter().map(|chunk| chunk.rect()) {
        for layer in &layers {
            for (cell, resolved) in resolve(view, layer.id, rect).iter() {
                let set = view.catalog().tile_set(resolved.tile.set);
                let Some(pixels) = set.and_then(|set| set.spec.cell_pixels.or(set.spec.tile_size)) else { continue };
                *counts.entry(pixels).or_default() += 1;
                let is_written =
                    bounds.is_none_or(|it| it.contains(cell)) || !view.painted(layer.id, cell).cover().is_empty();
                is_infinite |= is_written && (cell.x < 0 || cell.z < 0);
            }
        }
    }
    let commonest = counts.into_iter().max_by_key(|(_, count)| *count).map(|(pixels, _)| pixels);
    let (width, height) = commonest.ok_or("a Tiled map is made of image tiles, and this level has none")?;
    Ok(if is_xml {
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {MARK} -->\n<map version=\"1.10\" \
             orientation=\"orthogonal\" renderorder=\"right-down\" width=\"1\" height=\"1\" tilewidth=\"{width}\" \
             tileheight=\"{height}\" infinite=\"{}\" nextlayerid=\"1\" nextobjectid=\"1\"/>\n",
            u8::from(is_infinite)
        )
    } else {
        let map = serde_json::json!({
            "editor": MARK, "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
            "width": 1, "height": 1, "tilewidth": width, "tileheight": height, "infinite": is_infinite,
            "nextlayerid": 1, "nextobjectid": 1, "layers": [], "tilesets": [],
        });
        format!("{map:#}\n")
    })
}
