//! Each large job as the window does it: how long until it is all on screen, and how long the window is held.

use std::path::Path;

use egui_kittest::Harness;
use gridwright::editor::{Editor, Environment};
use gridwright::files;
use gridwright::open_level::OpenLevel;
use gridwright::starter;
use gridwright::{actions, selecting};
use gridwright_core::file::parse_ron;
use gridwright_core::level::PieceId;
use gridwright_core::store::save_level;
use gridwright_core::tools::Combine;
use gridwright_render::wgpu;

use crate::{maps, row, sizes, timed, town};

/// A real window waits for the screen, and leaves the cores to the work.
const BETWEEN_FRAMES: std::time::Duration = std::time::Duration::from_millis(15);

pub struct Window {
    harness: Harness<'static, Editor>,
    device: wgpu::Device,
    size: usize,
}

impl Window {
    pub fn on(level: OpenLevel, state: &Path, size: usize) -> Self {
        let (environment, mut device) = (Environment { state: Some(state.into()), ..Environment::default() }, None);
        let harness = Harness::builder().with_size([1280.0, 720.0]).wgpu().build_eframe(|creation| {
            device = creation.wgpu_render_state.as_ref().map(|wgpu| wgpu.device.clone());
            Editor::new(creation, level, environment).unwrap()
        });
        Self { harness, device: device.unwrap(), size }
    }

    /// Returns the longest frame. Waiting for the rasteriser is not part of a frame.
    fn run_until(&mut self, is_done: impl Fn(&Editor) -> bool) -> f64 {
        let (mut longest, mut quiet_frames) = (0.0_f64, 0);
        while quiet_frames < 2 {
            let frame = timed(|| self.harness.step()).0;
            self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            longest = longest.max(frame);
            let editor = self.harness.state();
            quiet_frames = if is_done(editor) && !editor.is_busy() { quiet_frames + 1 } else { 0 };
            if editor.is_working() || editor.exports.is_busy() {
                std::thread::sleep(BETWEEN_FRAMES);
            }
        }
        longest
    }

    fn time_until(&mut self, name: &str, begin: impl FnOnce(&mut Editor), is_done: impl Fn(&Editor) -> bool) {
        let (whole, longest) = timed(|| timed(|| begin(self.harness.state_mut())).0.max(self.run_until(is_done)));
        let said = self.harness.state().log.entries().back().map(|entry| entry.text.clone()).unwrap_or_default();
        println!("{name:<44}{:>10}{whole:>12.0} ms   held {longest:>6.0} ms   {said:.50}", self.size);
    }

    pub fn time(&mut self, name: &str, begin: impl FnOnce(&mut Editor)) {
        self.time_until(name, begin, |_| true);
    }

    fn action(&mut self, name: &str, id: &str) {
        self.time(name, |editor| actions::by_id(id).unwrap().run_if_enabled(editor));
    }

    fn command(&mut self, name: &str, text: &str) {
        self.time(name, |editor| editor.run(parse_ron(text, "command".as_ref()).unwrap()));
    }

    fn autosave(&mut self, name: &str, command: &str) {
        self.harness.state_mut().level.flush_journal()();
        let (milliseconds, is_safe) = timed(|| {
            self.harness.state_mut().run(parse_ron(command, "command".as_ref()).unwrap());
            while self.harness.state().is_working() {
                std::thread::sleep(BETWEEN_FRAMES);
                self.harness.step();
            }
            self.harness.state_mut().level.flush_journal()()
        });
        assert!(is_safe);
        row(name, self.size, milliseconds, "ms", None);
        self.run_until(|_| true);
    }

    fn select(&mut self, name: &str, rows: i32, piece: Option<&str>) {
        let level = self.harness.state().level.document.level();
        let inside = level.pieces().filter(|it| it.slot.cell(level.grid()).z < rows);
        let ids: Vec<PieceId> = inside.filter(|it| piece.is_none_or(|def| it.def == def)).map(|it| it.id).collect();
        self.time(name, |editor| selecting::select(editor, ids, Combine::Replace));
    }
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || Window::on(OpenLevel::sample(starter::sample_names()[0]).unwrap(), folder.path(), 0).run_until(|_| true);
    row("Start until the sample is drawn and checked", 1, timed(start).0, "ms", None);
    for size in sizes() {
        let folder = tempfile::tempdir().unwrap();
        let (catalog, path) = town::project(folder.path());
        let (town, plots) = town::town(&catalog, size);
        save_level(&path, town.level()).unwrap();
        drop(town);
        let mut window = Window::on(OpenLevel::open(&path).unwrap().sibling(), &folder.path().join("state"), size);
        window.run_until(|_| true);
        window.time("Open", |editor| files::open_path(editor, path));
        window.action("Select all", "select.all");
        window.action("Select nothing", "select.none");
        edit_a_tenth(&mut window, (plots / 10).max(1) * town::PLOT);
        build_a_tenth(&mut window, (size / 10).isqrt());
        window.action("Select nothing", "select.none");
        window.autosave("Place a piece, until it is in the journal", r#"Place(piece: "floor", at: Cell(-3, -3))"#);
        let side = (size / 10).isqrt();
        let fill = format!(r#"Fill(piece: "floor", shape: Rect, from: (-5, -5), to: (-{0}, -{0}))"#, side + 4);
        window.autosave("Fill a tenth, until it is in the journal", &fill);
        window.action("Compare with the last save", "team.compare_saved");
        window.action("Undo while comparing", "edit.undo");
        window.action("Stop comparing", "team.compare_stop");
        window.action("Save", "file.save");
        for format in ["json", "glb", "tscn", "png"] {
            window.harness.state_mut().level.last_export = Some(folder.path().join(format!("out.{format}")));
            window.action(&format!("Export as .{format}"), "file.export_again");
        }
        reload(&mut window, &folder.path().join(town::KIT_FILE));
        window.action("Close", "file.close");
        for (format, cells) in maps::write_both(folder.path(), size) {
            window.size = cells;
            let map = folder.path().join(format!("in.{format}"));
            window.time(&format!("Open a .{format}"), |editor| files::open_path(editor, map));
            window.action("Save it", "file.save");
        }
    }
}

fn edit_a_tenth(window: &mut Window, rows: i32) {
    window.select("Select a tenth", rows, None);
    window.time("Move it", |editor| {
        let by = gridwright_core::grid::Cell::new(0, -1);
        selecting::transform(editor, gridwright_core::plan::Transform { by, ..editor.workbench.select.transform() });
    });
    window.action("Undo that", "edit.undo");
    window.action("Copy it", "edit.copy");
    window.action("Take a copy in hand", "edit.duplicate");
    window.time("Paste it", |editor| {
        let at = gridwright_core::grid::Cell::new(0, -2 * rows);
        let paste = gridwright_core::plan::Paste { at, ..editor.workbench.select.held().unwrap().clone() };
        editor.run(gridwright_core::plan::Command::Paste(paste));
    });
    window.select("Select its floors", 0, Some("floor"));
    window.action("Delete them with their dependants", "selection.cascade");
}

fn build_a_tenth(window: &mut Window, side: usize) {
    let area = |x: usize| format!("from: (-{x}, 0), to: (-{}, {})", x + side - 1, side - 1);
    window.command("Build a room of a tenth as many cells", &format!("Room({})", area(10)));
    let props = r#"pieces: [(1, "rock")], shape: Rect, spread: (density: 1)"#;
    window.command("Scatter props over it", &format!("Scatter({props}, {})", area(10)));
    let beds = r#"piece: "bed", shape: Rect, force: true"#;
    window.command("Force beds with two problems each", &format!("Fill({beds}, {})", area(20 + side)));
    window.action("List the problems", "level.problems");
    window.command("Clear the room", &format!("Clear(shape: Rect, cascade: true, {})", area(10)));
}

fn reload(window: &mut Window, kit: &Path) {
    for (name, old, new) in
        [("Reload a changed model", "#b08a5a", "#a08a5a"), ("Reload a changed size", "size: (1, 2)", "size: (1, 3)")]
    {
        let before = window.harness.state().level.project.catalog().clone();
        let text = std::fs::read_to_string(kit).unwrap().replace(old, new);
        let is_reloaded = |editor: &Editor| !std::sync::Arc::ptr_eq(editor.level.project.catalog(), &before);
        window.time_until(name, |_| std::fs::write(kit, text).unwrap(), is_reloaded);
    }
}
