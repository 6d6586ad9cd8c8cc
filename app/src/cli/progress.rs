//! A line on standard error that shows a slow command at work, and the output that has to make way for it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A command that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(330);
const TICK: Duration = Duration::from_millis(80);
const STEPS: f32 = 100.0;

static LINE: LazyLock<ProgressBar> = LazyLock::new(|| ProgressBar::hidden().with_style(spinner()));

fn spinner() -> ProgressStyle {
    ProgressStyle::with_template("{spinner} {prefix} ({elapsed})").expect("the template is well formed")
}

fn bar() -> ProgressStyle {
    ProgressStyle::with_template("{spinner} {prefix} ({elapsed}) {bar:24} {msg}").expect("the template is well formed")
}

/// Shows a spinner for as long as `work` takes.
pub(super) fn during<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    LINE.set_prefix(activity);
    let tick = || {
        if LINE.is_hidden() && start.elapsed() >= PATIENCE {
            LINE.set_draw_target(ProgressDrawTarget::stderr());
        }
        LINE.tick();
    };
    let result = ticking(tick, work);
    LINE.finish_and_clear();
    result
}

/// Within [`during`], adds a bar for work that can tell its stage and the share of it that is done.
pub(super) fn in_stages<T>(stage: impl Fn() -> (&'static str, f32) + Send, work: impl FnOnce() -> T) -> T {
    LINE.set_style(bar());
    LINE.set_length(STEPS as u64);
    let tick = move || {
        let (name, share) = stage();
        LINE.set_message(name);
        LINE.set_position((share * STEPS) as u64);
    };
    let result = ticking(tick, work);
    LINE.set_style(spinner());
    result
}

fn ticking<T>(tick: impl Fn() + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        work()
    })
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
