//! How far slow work has come, told by the thread that does it to the one that shows it.
//!
//! Work reports to whatever [`Progress`] is watching its thread, and costs next to nothing if none is.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("example_hut.md")]
//! use gridwright_core::exchange::export;
//! use gridwright_core::progress::Progress;
//!
//! let progress = Progress::default();
//! // Another thread would hold a clone, to show `reached` and to do this.
//! progress.cancel();
//! let error = progress.watch(|| export(&document, "hut.json".as_ref())).unwrap_err();
//! assert_eq!(error.cause, "the work was cancelled");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

/// Work on fewer pieces is over before it could be read, and would make the bar of a long script flicker.
const MANY_PIECES: usize = 1 << 13;

thread_local! {
    static WATCHER: RefCell<Option<Progress>> = const { RefCell::new(None) };
}

/// Its clones are the same one.
#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    reached: Option<Reached>,
    is_cancelled: bool,
    is_writing: bool,
}

/// What is being done, and how much of it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached {
    pub stage: &'static str,
    pub done: usize,
    pub total: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

impl From<Cancelled> for String {
    fn from(cancelled: Cancelled) -> Self {
        cancelled.to_string()
    }
}

impl Reached {
    /// From 0 to 1.
    pub fn share(self) -> f32 {
        (self.done as f32 / self.total.max(1) as f32).min(1.0)
    }
}

impl Progress {
    /// Does `work` on this thread, and hears of its stages.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Progress>);
        impl Drop for Restore {
            fn drop(&mut self) {
                WATCHER.set(self.0.take());
            }
        }
        let _restore = Restore(WATCHER.replace(Some(self.clone())));
        work()
    }

    /// `None` until the work has said anything.
    pub fn reached(&self) -> Option<Reached> {
        self.0.lock().reached
    }

    /// Work that can fail then does so soon. A file is still replaced whole or not at all.
    pub fn cancel(&self) {
        self.0.lock().is_cancelled = true;
    }

    /// The same, unless it has [begun to write](begin_writing). Says whether it was in time.
    pub fn cancel_unless_writing(&self) -> bool {
        let mut state = self.0.lock();
        state.is_cancelled |= !state.is_writing;
        state.is_cancelled
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.lock().is_cancelled
    }

    pub fn is_writing(&self) -> bool {
        self.0.lock().is_writing
    }
}

fn watcher() -> Option<Progress> {
    WATCHER.with_borrow(Clone::clone)
}

pub(crate) fn is_cancelled() -> bool {
    watcher().is_some_and(|watcher| watcher.is_cancelled())
}

/// Marks where work that must not be left half done begins to change files. See [`Progress::cancel_unless_writing`].
pub fn begin_writing() -> Result<(), Cancelled> {
    let Some(watcher) = watcher() else { return Ok(()) };
    let mut state = watcher.0.lock();
    state.is_writing |= !state.is_cancelled;
    if state.is_writing { Ok(()) } else { Err(Cancelled) }
}

/// For work that knows what share of its whole each stage is.
pub(crate) fn reach(stage: &'static str, share: f32) -> Result<(), Cancelled> {
    let Some(watcher) = watcher() else { return Ok(()) };
    let mut state = watcher.0.lock();
    state.reached = Some(Reached { stage, done: (share * 1000.0) as usize, total: 1000 });
    if state.is_cancelled { Err(Cancelled) } else { Ok(()) }
}

/// Counts each piece as it is taken.
pub fn counted<T>(stage: &'static str, total: usize, pieces: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let stage = Stage::of_pieces(stage, total);
    pieces.enumerate().map(move |(index, piece)| {
        stage.count(index);
        piece
    })
}

/// A stretch of work of known length. It begins on the watched thread, and any thread may advance it.
pub struct Stage {
    watcher: Option<Progress>,
    name: &'static str,
    total: usize,
    done: AtomicUsize,
}

impl Stage {
    pub fn begin(name: &'static str, total: usize) -> Self {
        Self::watched_by(watcher(), name, total)
    }

    /// It is shown only if they are many.
    pub fn of_pieces(name: &'static str, total: usize) -> Self {
        Self::watched_by((total >= MANY_PIECES).then(watcher).flatten(), name, total)
    }

    fn watched_by(watcher: Option<Progress>, name: &'static str, total: usize) -> Self {
        let stage = Self { watcher, name, total, done: AtomicUsize::new(0) };
        stage.reach(0);
        stage
    }

    pub fn advance(&self, by: usize) {
        self.reach(self.done.fetch_add(by, Ordering::Relaxed) + by);
    }

    /// For each piece of a list, in any order.
    pub fn count(&self, index: usize) {
        if (index + 1).is_multiple_of(MANY_PIECES) {
            self.advance(MANY_PIECES);
        }
    }

    pub fn reach(&self, done: usize) {
        if let Some(watcher) = &self.watcher {
            watcher.0.lock().reached = Some(Reached { stage: self.name, done, total: self.total });
        }
    }

    pub fn go_on(&self) -> Result<(), Cancelled> {
        if self.watcher.as_ref().is_some_and(Progress::is_cancelled) { Err(Cancelled) } else { Ok(()) }
    }
}
