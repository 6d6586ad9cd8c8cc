//! Painting and erasing terrain.

use ustr::Ustr;

use super::cover_job::{CoverJob, Ink};
use super::layers::writable_layer;
use super::{Context, Erase, Paint, Started, Verdicts, refusal, unknown};
use crate::catalog::{Catalog, TerrainSpec};
use crate::level::Cover;
use crate::rules::{Code, Refusal};
use crate::terrain::{Area, Likeness, smallest_brush};

pub(super) fn known_terrain(catalog: &Catalog, id: Ustr) -> Result<&TerrainSpec, Box<Refusal>> {
    let known = || catalog.terrains().iter().map(|spec| spec.id.as_str());
    catalog.terrain(id).map(AsRef::as_ref).ok_or_else(|| unknown(Code::UnknownTerrain, "terrain", &id, known()))
}

/// A brush stops at a flat map's bounds, unless it is forced.
pub(super) fn on_the_map(context: Context, area: Area, force: bool) -> Result<Area, Box<Refusal>> {
    let Some(bounds) = context.level.settings().bounds.filter(|_| !force && context.level.view().is_flat()) else {
        return Ok(area);
    };
    let outside = || refusal(Code::OutOfBounds, "That is outside the map; enlarge the level's bounds first");
    Some(area.within(bounds)).filter(|area| area.chunk_count() > 0).ok_or_else(outside)
}

pub(super) fn start_paint(context: Context, paint: &Paint, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Paint", "painted"), paint.terrain.to_string());
    let spec = known_terrain(context.level.catalog(), paint.terrain)?;
    verdicts.subject = spec.display_name();
    let layer = writable_layer(context, paint.layer.or(spec.layer), paint.force)?;
    let mut sweep = paint.sweep();
    if sweep.size == 1 {
        sweep.size = smallest_brush(context.level.view(), spec.id);
    }
    let area = on_the_map(context, sweep.cells(context, layer, Likeness::Cover)?, paint.force)?;
    let ink = Ink::Plain(Cover { terrain: Some(spec.id), tile: None });
    Ok(Some(Box::new(CoverJob::new(vec![(layer, ink)], &area, paint.force))))
}

pub(super) fn start_erase(context: Context, erase: &Erase, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Erase", "erased"), "Terrain".into());
    let layer = writable_layer(context, erase.layer, erase.force)?;
    let area = erase.sweep().cells(context, layer, Likeness::Cover)?;
    Ok(Some(Box::new(CoverJob::new(vec![(layer, Ink::Plain(Cover::default()))], &area, erase.force))))
}
