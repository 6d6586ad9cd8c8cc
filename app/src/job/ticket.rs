//! What a job and the window know of each other while it runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Result, ensure};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Cancelled,
    Writing,
}

#[derive(Clone, Default)]
pub struct Ticket {
    /// Whichever side settles this first wins.
    fate: Arc<std::sync::OnceLock<Fate>>,
    progress_bits: Arc<AtomicU32>,
}

impl Ticket {
    /// Takes the progress, from 0 to 1, and says whether to go on.
    pub fn report(&self, progress: f32) -> bool {
        self.progress_bits.store(progress.to_bits(), Ordering::Relaxed);
        self.fate.get() != Some(&Fate::Cancelled)
    }

    /// To be called before anything on disk changes. It fails if the job was cancelled; after it, that cannot happen.
    pub fn begin_writing(&self) -> Result<()> {
        ensure!(*self.fate.get_or_init(|| Fate::Writing) == Fate::Writing, "cancelled");
        Ok(())
    }

    pub(super) fn is_writing(&self) -> bool {
        self.fate.get() == Some(&Fate::Writing)
    }

    /// Says whether it was in time.
    pub(super) fn cancel(&self) -> bool {
        *self.fate.get_or_init(|| Fate::Cancelled) == Fate::Cancelled
    }

    /// `None` for work that does not know.
    pub(super) fn progress(&self) -> Option<f32> {
        Some(f32::from_bits(self.progress_bits.load(Ordering::Relaxed))).filter(|&progress| progress > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_either_writes_or_is_cancelled() {
        let (cancelled, writing) = (Ticket::default(), Ticket::default());
        assert!(cancelled.cancel() && cancelled.begin_writing().is_err() && !cancelled.report(0.5));
        assert!(writing.begin_writing().is_ok() && !writing.cancel() && writing.report(0.5));
    }
}
