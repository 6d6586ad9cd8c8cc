//! The recovery journal: the edits made to one level since it was saved, written by a thread of its own.
//!
//! A journal is a row of frames, each with its length and hash, so one that was cut short ends at its last whole
//! frame. The first says what level it is for. Its writer holds a lock on it, which the system drops when the process
//! dies: that is how abandoned work is told from another editor's.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Mod;
use crate::catalog::Catalog;
use crate::file::{FileError, has_suffix, parse_ron, ron_text};
use crate::level::{Changes, Level, Patch};

const SUFFIX: &str = ".journal";
/// How soon a write that failed is tried again.
const RETRY: Duration = Duration::from_millis(500);

/// What a journal's edits were made to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub title: String,
    pub project: std::ffi::OsString,
    /// `None` for a level that was never saved.
    pub file: Option<std::ffi::OsString>,
    /// The [`fingerprint`] of the file's text, or `None` if the edits start from an empty level.
    pub fingerprint: Option<u64>,
    /// Whether the project is a sample's temporary one.
    pub is_sample: bool,
}

/// A hash that is the same in every run, to tell whether a file's text has changed.
pub fn fingerprint(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

enum Message {
    Edit(Arc<Patch>),
    Whole(Arc<Level>),
    Flush(Sender<()>),
    Discard,
}

/// Dropping it leaves its file, with every edit so far, to be recovered.
pub struct Journal {
    path: PathBuf,
    messages: Option<Sender<Message>>,
    errors: Receiver<FileError>,
    writer: Option<JoinHandle<()>>,
}

impl Journal {
    /// Starts a new file in `folder`. It returns at once; a failure comes from [`Journal::take_error`].
    pub fn start(folder: &Path, origin: &Origin, catalog: Arc<Catalog>) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let name = format!("{time}-{}-{}{SUFFIX}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let path = folder.join(name);
        let mut writer = Writer { path: path.clone(), file: None, written: 0, pending: Vec::new() };
        writer.frame(&ron_text(origin));
        let ((messages, inbox), (failures, errors)) = (channel(), channel());
        let run = move || writer.run(&inbox, &failures, &catalog);
        // A large edit is written on one core, and leaves the others to showing it.
        let one_core = || rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can start");
        let writer = std::thread::spawn(move || one_core().install(run));
        Self { path, messages: Some(messages), errors, writer: Some(writer) }
    }

    fn send(&self, message: Message) {
        _ = self.messages.as_ref().map(|messages| messages.send(message));
    }

    /// Queues an edit, without waiting for the disk.
    pub fn append(&self, patch: impl Into<Arc<Patch>>) {
        self.send(Message::Edit(patch.into()));
    }

    /// Queues the edit that makes this level of an empty one.
    pub fn append_whole(&self, level: Arc<Level>) {
        self.send(Message::Whole(level));
    }

    /// Gives a call that waits for the edits so far to be written, and says whether they are on the disk.
    pub fn flush(&self) -> impl FnOnce() -> bool + Send + use<> {
        let (done, wait) = channel();
        self.send(Message::Flush(done));
        move || wait.recv().is_ok()
    }

    /// Why writing has begun to fail, once. The edits are kept, and written when that is possible again.
    pub fn take_error(&self) -> Option<FileError> {
        self.errors.try_recv().ok()
    }

    /// Deletes it, because its edits are saved or not wanted.
    pub fn discard(self) {
        self.send(Message::Discard);
    }

    /// The same, without waiting for a large edit to be written or a large file to be freed.
    pub fn discard_soon(mut self) {
        // The program may end before the writer gets to it.
        _ = fs::remove_file(&self.path);
        self.writer = None;
        self.discard();
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.messages = None;
        _ = self.writer.take().map(JoinHandle::join);
    }
}

struct Writer {
    path: PathBuf,
    file: Option<File>,
    written: u64,
    pending: Vec<u8>,
}

impl Writer {
    fn frame(&mut self, text: &str) {
        _ = write!(self.pending, "{} {:016x}\n{text}", text.len(), fingerprint(text));
    }

    fn edit(&mut self, patch: Patch, catalog: &Arc<Catalog>) {
        self.frame(&Mod { patch, ..Mod::default() }.text(catalog));
    }

    fn run(mut self, inbox: &Receiver<Message>, failures: &Sender<FileError>, catalog: &Arc<Catalog>) {
        let mut is_failing = false;
        loop {
            let patience = if self.pending.is_empty() { Duration::MAX } else { RETRY };
            let first = inbox.recv_timeout(patience);
            let (is_last, mut waiting) = (matches!(first, Err(RecvTimeoutError::Disconnected)), Vec::new());
            for message in first.into_iter().chain(inbox.try_iter().take(256)) {
                match message {
                    Message::Edit(patch) => self.edit(Arc::unwrap_or_clone(patch), catalog),
                    Message::Whole(level) => {
                        let patch = Patch::between(&Level::new(catalog.clone()), &level);
                        // While it is held, an edit has to copy the level.
                        drop(level);
                        self.edit(patch, catalog);
                    }
                    Message::Flush(done) => waiting.push(done),
                    Message::Discard => return drop(fs::remove_file(&self.path)),
                }
            }
            let written = self.write();
            match &written {
                Ok(()) => waiting.into_iter().for_each(|done| _ = done.send(())),
                Err(_) if is_failing => {}
                Err(error) => _ = failures.send(FileError::new(&self.path, format!("it cannot be written: {error}"))),
            }
            is_failing = written.is_err();
            if is_last {
                return;
            }
        }
    }

    fn write(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let folder = self.path.with_file_name("");
                fs::create_dir_all(&folder)?;
                let file = File::create(&self.path)?;
                file.lock()?;
                // Not every system can sync a folder.
                _ = File::open(&folder).and_then(|folder| folder.sync_all());
                self.file.insert(file)
            }
        };
        file.seek(SeekFrom::Start(self.written))?;
        file.write_all(&self.pending)?;
        file.sync_data()?;
        self.written += std::mem::take(&mut self.pending).len() as u64;
        Ok(())
    }
}

/// A journal whose editor is gone. While this lives, no other editor is offered it.
pub struct Abandoned {
    pub origin: Origin,
    pub last_edit: SystemTime,
    path: PathBuf,
    edits: Vec<String>,
    _lock: File,
}

impl Abandoned {
    /// Oldest first. Whatever else is in the folder is passed over.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        paths.into_iter().filter(|path| has_suffix(path, SUFFIX) && path.is_file()).filter_map(Self::claim).collect()
    }

    fn claim(path: PathBuf) -> Option<Self> {
        let (mut file, mut bytes) = (File::open(&path).ok()?, Vec::new());
        file.try_lock().ok()?;
        file.read_to_end(&mut bytes).ok()?;
        let mut rest = bytes.as_slice();
        let mut frames = std::iter::from_fn(|| next_frame(&mut rest));
        let origin = parse_ron(frames.next()?, &path).ok()?;
        // By its path, in case its editor deleted it just before letting go.
        let last_edit = path.metadata().and_then(|meta| meta.modified()).ok()?;
        Some(Self { origin, last_edit, edits: frames.map(str::to_owned).collect(), path, _lock: file })
    }

    pub fn edit_count(&self) -> usize {
        self.edits.len()
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.edits.iter().map(String::len).sum()
    }

    /// What its edits come to.
    pub fn patch(&self, catalog: &Arc<Catalog>) -> Result<Patch, FileError> {
        let parse = |text: &String| Ok(Mod::parse(text, &self.path, catalog)?.patch);
        let edits = self.edits.iter().map(parse).collect::<Result<Vec<_>, FileError>>()?;
        let conflicts = edits.iter().rev().find_map(|edit| edit.conflicts.clone());
        Ok(Patch { changes: Changes::sum(edits.iter().map(|edit| &edit.changes)), conflicts })
    }

    pub fn discard(&self) {
        _ = fs::remove_file(&self.path);
    }
}

fn next_frame<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    let (head, body) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
    let (length, hash) = str::from_utf8(head).ok()?.trim_end().split_once(' ')?;
    let (text, after) = body.split_at_checked(length.parse().ok()?)?;
    *rest = after;
    str::from_utf8(text).ok().filter(|text| u64::from_str_radix(hash, 16) == Ok(fingerprint(text)))
}
