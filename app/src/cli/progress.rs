//! A line on standard error that shows a slow command at work, and the output that has to make way for it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use gridwright_core::progress::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A command that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(330);
const TICK: Duration = Duration::from_millis(80);
const STEPS: f32 = 100.0;

static LINE: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{spinner} {prefix} ({elapsed}) {bar:24} {msg}");
    ProgressBar::hidden().with_style(style.expect("the template is well formed"))
});

/// Shows each stage of `work` as a bar, if it takes a while.
pub(super) fn during<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (start, progress) = (Instant::now(), &Progress::default());
    LINE.set_prefix(activity);
    LINE.set_length(STEPS as u64);
    let result = std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if LINE.is_hidden() && start.elapsed() >= PATIENCE {
                    LINE.set_draw_target(ProgressDrawTarget::stderr());
                }
                if let Some(reached) = progress.reached() {
                    LINE.set_message(reached.stage);
                    LINE.set_position((reached.share() * STEPS) as u64);
                }
                LINE.tick();
            }
        });
        progress.watch(work)
    });
    LINE.finish_and_clear();
    result
}

/// Prints a line on standard error.
pub(super) fn tell(message: impl Display) {
    LINE.suspend(|| eprintln!("gridwright: {message}"));
}

pub(super) fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// Standard output, which may be the same terminal.
pub(super) struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LINE.suspend(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        LINE.suspend(|| io::stdout().flush())
    }
}
