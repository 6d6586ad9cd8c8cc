//! Painting and erasing terrain.

use ustr::Ustr;

use super::cover_job::{CoverJob, Ink};
use super::layers::writable_layer;
use super::{Context, Erase, Paint, Started, Verdicts, unknown};
use crate::catalog::{Catalog, TerrainSpec};
use crate::level::Cover;
use crate::rules::{Code, Refusal};
use crate::terrain::Likeness;

pub(super) fn known_terrain(catalog: &Catalog, id: Ustr) -> Result<&TerrainSpec, Box<Refusal>> {
    let known = || catalog.terrains().iter().map(|spec| spec.id.as_str());
    catalog.terrain(id).map(AsRef::as_ref).ok_or_else(|| unknown(Code::UnknownTerrain, "terrain", &id, known()))
}

pub(super) fn start_paint(context: Context, paint: &Paint, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Paint", "painted"), paint.terrain.to_string());
    let spec = known_terrain(context.level.catalog(), paint.terrain)?;
    verdicts.subject = spec.display_name();
    let layer = writable_layer(context, paint.layer.or(spec.layer), paint.force)?;
    let area = paint.sweep().cells(context, layer, Likeness::Cover)?;
    let ink = Ink::Plain(Cover { terrain: Some(spec.id), tile: None });
    Ok(Some(Box::new(CoverJob::new(vec![(layer, ink)], &area, paint.force))))
}

pub(super) fn start_erase(context: Context, erase: &Erase, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Erase", "erased"), "Terrain".into());
    let layer = writable_layer(context, erase.layer, erase.force)?;
    let area = erase.sweep().cells(context, layer, Likeness::Cover)?;
    Ok(Some(Box::new(CoverJob::new(vec![(layer, Ink::Plain(Cover::default()))], &area, erase.force))))
}
