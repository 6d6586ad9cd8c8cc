//! A floor plan for each storey, as PNG files.

mod canvas;
mod sheet;

use std::collections::BTreeMap;

use super::{Bundle, Source};
use crate::grid::{Cell, Rect};
use crate::level::Placed;
use crate::progress;
use crate::terrain::{terrain_chunks, topmost_terrain};
use sheet::Sheet;

pub(super) fn export(source: Source, bundle: &mut Bundle) -> Result<(), String> {
    progress::reach("Finding rooms", 0.05)?;
    let (view, rooms, stem) = (source.view(), source.document.rooms(), bundle.stem());
    let (areas, mut storeys) = (rooms.all_areas(), BTreeMap::<i16, Vec<Placed>>::from([(0, Vec::new())]));
    for piece in source.pieces().into_iter().filter(|&piece| sheet::shows(piece)) {
        storeys.entry(piece.storey).or_default().push(piece);
    }
    let mut chunks = terrain_chunks(view.level());
    chunks.sort_unstable();
    let cells = chunks.into_iter().flat_map(|chunk| chunk.rect().cells());
    let ground: Vec<_> =
        cells.filter_map(|cell| Some((cell, view.catalog().terrain(topmost_terrain(view, cell)?)?.color))).collect();
    // Every storey has the same frame, so that the plans can be laid over each other.
    let built = storeys.values().flatten().map(|piece| piece.extent()).reduce(Rect::union);
    let frame =
        built.or(Rect::around(ground.iter().map(|(cell, _)| *cell))).unwrap_or(Rect::of(Cell::default())).grown(1);

    let name_of = |storey: i16| format!("{stem}.storey{storey}.png");
    for (index, (&storey, pieces)) in storeys.iter().enumerate() {
        let share =
            |done: usize| 0.2 + 0.7 * (index as f32 + done as f32 / pieces.len().max(1) as f32) / storeys.len() as f32;
        progress::reach("Drawing plans", share(0))?;
        let mut sheet = Sheet::new(view, frame)?;
        if sheet.is_coarse() {
            bundle.notes.insert("The level is too large for room names and furniture to show on its plan".into());
        }
        if storey == 0 {
            sheet.ground(&ground);
        }
        let areas: Vec<_> = areas.iter().filter(|area| area.storey == storey).collect();
        areas.iter().for_each(|area| sheet.floor(area));
        sheet.grid();
        for (done, &piece) in pieces.iter().enumerate() {
            progress::reach("Drawing plans", share(done))?;
            sheet.object(piece);
        }
        pieces.iter().for_each(|&piece| sheet.walls(piece));
        for (area, name) in areas.iter().filter_map(|area| Some((area, rooms.name(area)?))) {
            bundle.notes.extend(sheet.name(area, name));
        }
        let png = sheet.finish(&format!("{stem}, storey {storey}"))?;
        if storey == 0 {
            bundle.bytes = png;
        } else {
            bundle.companions.insert(name_of(storey), png);
        }
    }
    let gone = (-crate::level::MAX_STOREY..=crate::level::MAX_STOREY).filter(|storey| !storeys.contains_key(storey));
    bundle.obsolete =
        gone.map(|storey| bundle.path.with_file_name(name_of(storey))).filter(|path| path.is_file()).collect();
    Ok(progress::reach("Writing files", 0.9)?)
}
