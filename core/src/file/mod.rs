//! What every reader and writer of files shares: errors, text, paths and RON.

mod dialect;
mod error;
mod paths;
mod text;

pub(crate) use dialect::dialect;
pub use dialect::{parse_ron, ron_text};
pub use error::FileError;
pub use paths::{has_suffix, relative_path, resolved, without_dots};
pub(crate) use text::check_length;
pub use text::{make_folder, read_text, write_atomically};
