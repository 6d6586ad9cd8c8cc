//! Opening the real window.

use std::path::Path;

use anyhow::{Result, anyhow};
use directories::ProjectDirs;

use crate::editor::{Editor, Environment};
use crate::open_level::OpenLevel;
use crate::preferences::Preferences;
use crate::prompts::Dialogs;
use crate::starter;

const APP_ICON: &[u8] = include_bytes!("../../icons/gridwright.svg");

/// Runs the editor on a level or project, or on a sample, until it is closed.
pub fn run(path: Option<&Path>) -> Result<()> {
    let ran = run_editor(path);
    if let Some(error) = ran.as_ref().err().filter(|_| is_from_desktop()) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Gridwright cannot start").set_description(format!("{error:#}")).show();
    }
    ran
}

/// Whether a menu or a double-click started the program, so that nobody reads what it prints.
fn is_from_desktop() -> bool {
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        return true;
    }
    std::env::var_os("GRIDWRIGHT_FROM_DESKTOP").is_some()
}

fn run_editor(path: Option<&Path>) -> Result<()> {
    let folders = ProjectDirs::from("", "", "Gridwright");
    let state = folders.as_ref().map(|folders| folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned());
    let sample = || OpenLevel::sample_in(state.as_deref(), starter::sample_names()[0]);
    let (level, failure) = match path.map_or_else(sample, OpenLevel::open) {
        Ok(level) => (level, None),
        Err(error) if is_from_desktop() => (sample()?, Some(error)),
        Err(error) => return Err(error),
    };
    let environment = Environment {
        config: folders.as_ref().map(|folders| folders.config_dir().to_owned()),
        cache: folders.as_ref().map(|folders| folders.cache_dir().to_owned()),
        state,
        dialogs: Dialogs::Native,
        welcome: path.is_none(),
    };
    let layout = Preferences::peek(environment.config.as_deref()).layout;
    let mut viewport = egui::ViewportBuilder::default()
        .with_app_id("gridwright")
        .with_inner_size(layout.window)
        .with_maximized(layout.maximized)
        .with_min_inner_size([960.0, 600.0]);
    if let Ok(icon) = egui_extras::image::load_svg_bytes(APP_ICON, &Default::default()) {
        let rgba = icon.pixels().iter().flat_map(egui::Color32::to_srgba_unmultiplied).collect();
        viewport =
            viewport.with_icon(egui::IconData { rgba, width: icon.width() as u32, height: icon.height() as u32 });
    }
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext| {
        let mut editor = Editor::new(creation, level, environment)?;
        editor.report_error(failure.map_or(Ok(()), Err));
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    });
    eframe::run_native("Gridwright", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => anyhow!(
            "no graphics adapter can draw the window ({cause}).\nInstall your card's Vulkan driver, or a software one \
             (on Debian and Ubuntu: mesa-vulkan-drivers)."
        ),
        eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => anyhow!(
            "there is no display to open the window on.\nRun it in a desktop, with DISPLAY or WAYLAND_DISPLAY set. The \
             commands in `gridwright --help` need no display."
        ),
        other => anyhow!("the window cannot be opened: {other}"),
    })
}
