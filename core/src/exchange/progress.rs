//! How far an export has come, shared between the thread that makes it and the one that shows it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

/// Lets another thread watch an export, or cancel it.
#[derive(Default)]
pub struct Progress {
    stage: Mutex<(&'static str, f32)>,
    cancelled: AtomicBool,
}

impl Progress {
    /// What is being done, and the share of the whole that is done.
    pub fn stage(&self) -> (&'static str, f32) {
        *self.stage.lock()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Fails once the export is cancelled.
    pub(super) fn reach(&self, stage: &'static str, share: f32) -> Result<(), String> {
        *self.stage.lock() = (stage, share);
        if self.is_cancelled() { Err("the export was cancelled".into()) } else { Ok(()) }
    }
}
