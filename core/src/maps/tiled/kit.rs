//! What a map is built from: its tile sets and terrains, and a piece for each kind of object.

use rustc_hash::FxHashSet;
use ustr::{Ustr, ustr};

use super::layers::leaves;
use super::objects::{self, SHAPES, shape_model, tile_model};
use super::reading::Reading;
use super::wang;
use crate::catalog::{
    Collision, Definition, FieldSpec, Figure, FlatModel, Forbid, ModelSpec, Mount, PieceSpec, ProjectSpec,
    name_from_id, own_field,
};
use crate::grid::{Grid, MountKind};
use crate::maps::MapKit;
use crate::rules::Code;

pub(super) fn of(reading: &Reading) -> Result<MapKit, String> {
    let (leaves, mut files, mut definitions) = (leaves(reading)?, reading.files.clone(), Vec::new());
    let mut taken: FxHashSet<Ustr> = reading.sets.0.iter().map(|set| set.id).collect();
    for set in reading.sets.0.iter().filter(|set| !set.element.name.is_empty()) {
        definitions.extend(wang::definitions(set, set.spec(reading.cell), &mut taken));
    }
    let shapes = SHAPES.into_iter().map(|(name, figure)| (ustr(name), shape_model(figure)));
    let collected = reading.sets.0.iter().flat_map(|set| set.collected()).map(|tile| tile_model(reading, tile));
    let used = objects::all(reading, &leaves, &mut files).into_iter().map(|object| (object.piece.def, object.model));
    taken.clear();
    let pieces = shapes.chain(collected).chain(used).filter(|(id, _)| taken.insert(*id));
    definitions.extend(pieces.map(|(id, model)| Definition::Piece(Box::new(piece(id, model)))));
    definitions.retain(|definition| {
        let fault = definition.validate().err();
        files.notes.extend(fault.iter().map(|fault| format!("\"{}\" cannot be shown: {fault}", definition.id())));
        fault.is_none()
    });
    for leaf in leaves.iter().filter(|leaf| leaf.element.word("mode").is_some_and(|mode| mode != "normal")) {
        files.notes.insert(format!("The blend mode of {} is kept, but not shown", leaf.layer.display_name()));
    }
    reading.parsed.root.visit(&mut |element| {
        let name = element.get("name").filter(|_| element.name == "unknownlayer");
        files.notes.extend(name.map(|name| format!("The layer {name} is of no type that Tiled has. It is kept")));
    });
    let Grid { cell_size, .. } = reading.grid();
    let project = ProjectSpec { cell_size, ..ProjectSpec::default() };
    Ok(MapKit { project, definitions, files: files.needed, notes: files.notes })
}

fn piece(id: Ustr, model: FlatModel) -> PieceSpec {
    let mut spec = PieceSpec::new(id, Mount::plain(MountKind::Free));
    (spec.allow_overlap, spec.collision) = (true, Collision::None);
    (spec.exempt, spec.forbid) = (vec![ustr(Code::OutOfBounds.as_str())], vec![Forbid::FlipY]);
    let own_image = model.picture().filter(|picture| picture.region.is_none()).and_then(|it| it.image.as_deref());
    let stem = own_image.and_then(|image| std::path::Path::new(image).file_stem()?.to_str());
    spec.name = stem.map(name_from_id).or_else(|| model.picture().map(|_| name_from_id(&id.replace('/', " "))));
    spec.category = match &model.figure {
        Figure::Picture(picture) => picture.tile.map_or("Image layers".into(), |tile| name_from_id(&tile.set)),
        Figure::Polygon(_) | Figure::Polyline(_) => "Polygons".into(),
        _ => "Objects".into(),
    };
    if model.picture().is_some_and(|picture| picture.tile.is_none()) {
        spec.forbid.extend([Forbid::Move, Forbid::Demolish, Forbid::Rotate, Forbid::FlipX]);
    } else {
        spec.open_fields = true;
        spec.fields.insert(own_field::CLASS.into(), FieldSpec::Text(String::new()));
        spec.fields.insert(own_field::HIDDEN.into(), FieldSpec::Bool(false));
        spec.fields
            .extend((model.figure == Figure::Text).then(|| (own_field::TEXT.into(), FieldSpec::Text("Text".into()))));
    }
    PieceSpec { editor_only: model.picture().is_none(), model: Some(ModelSpec::Flat(model)), ..spec }
}
