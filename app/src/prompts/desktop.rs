//! The desktop's own file dialog, waited for on another thread.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::{PathKind, PathRequest};

/// Its answer comes with how long it took.
pub(super) fn ask(request: &PathRequest, egui: egui::Context) -> Receiver<(Option<PathBuf>, Duration)> {
    let folder = request.start.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let dialog = rfd::AsyncFileDialog::new().set_title(request.title).set_directory(folder);
    let named = |dialog: rfd::AsyncFileDialog| {
        dialog.set_file_name(request.start.file_name().unwrap_or_default().to_string_lossy())
    };
    let answer: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match request.kind {
        PathKind::Open(extensions) => Box::pin(dialog.add_filter(extensions.join(", "), extensions).pick_file()),
        PathKind::Save(_) => Box::pin(named(dialog).save_file()),
        PathKind::Folder | PathKind::NewFolder => Box::pin(dialog.set_can_create_directories(true).pick_folder()),
    };
    let ((sender, receiver), asked) = (channel(), Instant::now());
    std::thread::spawn(move || {
        _ = sender.send((pollster::block_on(answer).map(|file| file.path().to_owned()), asked.elapsed()));
        egui.request_repaint();
    });
    receiver
}
