//! Following a project's files from a thread of its own.
//!
//! Editors and git write files in many ways, so events are only a cue: once they pause, the project is compared with
//! the disk, and whatever differs is read again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use gridwright_core::file::canonical;
use gridwright_core::store::{KitFault, Project};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// How long files must be quiet before they are read.
const SETTLE: Duration = Duration::from_millis(30);
/// Files that never go quiet are read this often.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

enum Cue {
    Changed,
    Stop,
}

/// The project as it now is.
pub struct Update {
    pub project: Project,
    pub faults: Vec<KitFault>,
}

pub struct Watch {
    cues: Sender<Cue>,
    updates: Receiver<Update>,
}

impl Watch {
    pub fn start(project: Project, levels: Vec<PathBuf>, wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let ((cues, cued), (updates_in, updates)) = (channel(), channel());
        let from_disk = cues.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading the files is an event too.
            if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                _ = from_disk.send(Cue::Changed);
            }
        })?;
        let publish = move |project: &Project| {
            let faults = project
                .faults()
                .iter()
                .cloned()
                .chain(project.model_faults())
                .chain(gridwright_core::kit::definition_faults(project))
                .collect();
            _ = updates_in.send(Update { project: project.clone(), faults });
            wake();
        };
        std::thread::spawn(move || follow(watcher, project, &levels, &cued, publish));
        Ok(Self { cues, updates })
    }

    pub fn poke(&self) {
        _ = self.cues.send(Cue::Changed);
    }

    pub fn latest(&self) -> Option<Update> {
        self.updates.try_iter().last()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.cues.send(Cue::Stop);
    }
}

fn follow(
    mut watcher: RecommendedWatcher,
    mut project: Project,
    levels: &[PathBuf],
    cues: &Receiver<Cue>,
    publish: impl Fn(&Project),
) {
    loop {
        // Watching first means that no change falls between the read and the watch. Folders come and go, and
        // watching one twice does no harm.
        for (folder, is_deep) in folders(&project, levels) {
            _ = watcher.watch(&folder, if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive });
        }
        let (before, watched) = (project.catalog().clone(), folders(&project, levels));
        project = project.reloaded();
        // What was on screen is read before it is swapped in, so that it never blinks out.
        let was_shown = |id| before.piece(id).is_some_and(|old| old.is_loaded());
        project.catalog().pieces().iter().filter(|def| was_shown(def.id)).for_each(|def| def.looks().for_each(drop));
        publish(&project);
        if folders(&project, levels) != watched {
            continue;
        }

        let (mut cue, mut read_any) = (None, false);
        for def in project.catalog().pieces().iter().filter(|def| !def.is_loaded()) {
            cue = cues.try_recv().ok();
            if cue.is_some() {
                break;
            }
            def.looks().for_each(drop);
            read_any = true;
        }
        if read_any || !project.model_faults().is_empty() {
            publish(&project);
        }
        let (mut cue, first) = (cue.or_else(|| cues.recv().ok()), Instant::now());
        while matches!(cue, Some(Cue::Changed)) && first.elapsed() < LONGEST_WAIT {
            cue = cues.recv_timeout(SETTLE).ok();
        }
        if matches!(cue, Some(Cue::Stop)) {
            return;
        }
    }
}

/// Each with whether to watch what is under it. The project's folder may hold a whole game, so it is not.
fn folders(project: &Project, levels: &[PathBuf]) -> BTreeSet<(PathBuf, bool)> {
    let kits: Vec<PathBuf> =
        project.catalog().project.kits.iter().filter_map(|kit| canonical(project.root().join(kit)).ok()).collect();
    let models = project.catalog().pieces().iter().flat_map(|def| def.files()).map(|file| file.path());
    let parents: BTreeSet<&Path> = models
        .chain(project.map_files())
        .chain(levels.iter().map(PathBuf::as_path))
        .filter_map(Path::parent)
        .chain([project.root()])
        .collect();
    let others = parents
        .into_iter()
        .filter_map(|folder| canonical(folder).ok())
        .filter(|folder| !kits.iter().any(|kit| folder.starts_with(kit)));
    others.map(|folder| (folder, false)).chain(kits.iter().map(|kit| (kit.clone(), true))).collect()
}
