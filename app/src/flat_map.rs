//! How the editor starts on a flat map: seen from above, with its tiles or terrains at hand.

use gridwright_core::level::View;
use gridwright_core::tools::{Mode, Purpose};
use gridwright_core::ustr::Ustr;

use crate::arrangement::Request;
use crate::camera::Viewpoint;
use crate::editor::Editor;

pub fn start(editor: &mut Editor) {
    let (view, camera) = (editor.level.document.view(), &mut editor.viewport.camera);
    camera.look_from(Viewpoint::Top);
    camera.orthographic = true;
    let (level, workbench) = (view.level(), &mut editor.workbench);
    let is_all_objects = level.terrain().layers().next().is_none() && level.piece_count() > 0;
    workbench.set_mode(if is_all_objects { Mode::Select } else { Mode::Terrain });
    (workbench.terrain.layer, workbench.terrain.purpose) = (view.base_layer(), Purpose::Stamp);
    let is_image_layer = |id| level.pieces().any(|it| it.layer() == id && !view.placed(it).def.spec.open_fields);
    let mut object_layers = view.settings().piece_layers.iter().rev().filter(|it| !it.hidden && !it.locked);
    object_layers.find(|it| !is_image_layer(it.id)).into_iter().for_each(|it| workbench.choose_layer(it.id));
    workbench.place.handling.aimer.position_step = Some(0.25);
    editor.arrangement.requests.extend(first_tile_set(view).map(Request::ShowTileSet));
}

fn first_tile_set(view: View) -> Option<Ustr> {
    let chunks = view.level().terrain().chunks();
    let lowest = chunks.filter(|(layer, _)| *layer == view.base_layer()).map(|(_, at)| at).min()?;
    view.terrain_chunk(view.base_layer(), lowest)?.covers().iter().find_map(|cover| Some(cover.tile?.set))
}
