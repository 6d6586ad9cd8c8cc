//! Slow work on other threads, which a frame waits for only as long as it can afford.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Lowers the calling thread's priority, so that on few cores the window's thread does not queue behind it. Only on
/// Linux does the call spare the rest of the process.
pub fn give_way_to_frames() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// A queue with threads of its own, which give way to frames, so that a backlog in it delays nothing else.
pub struct Workers {
    name: &'static str,
    pool: OnceLock<ThreadPool>,
}

/// Dropping one that has not begun cancels it.
pub(crate) struct Task<T> {
    result: Mutex<Receiver<T>>,
    _wanted: Arc<()>,
}

impl Workers {
    pub const fn new(name: &'static str) -> Self {
        Self { name, pool: OnceLock::new() }
    }

    /// Work that one thread gives begins in that order.
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        let name = self.name;
        let builder = || ThreadPoolBuilder::new().thread_name(move |_| name.into());
        let pool = || builder().start_handler(|_| give_way_to_frames()).build().expect("threads can start");
        self.pool.get_or_init(pool).spawn_fifo(work);
    }

    pub(crate) fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let ((sender, result), wanted) = (channel(), Arc::new(()));
        let interest = Arc::downgrade(&wanted);
        self.spawn(move || {
            if interest.strong_count() > 0 {
                _ = sender.send(work());
            }
        });
        Task { result: Mutex::new(result), _wanted: wanted }
    }
}

impl<T> Task<T> {
    /// Gives the result once. With no deadline it waits for as long as that takes.
    pub fn take_by(&self, deadline: Option<Instant>) -> Option<T> {
        let result = self.result.lock().ok()?;
        match deadline {
            Some(deadline) => result.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => result.recv().ok(),
        }
    }
}
