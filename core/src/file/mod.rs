//! What every reader and writer of files shares: errors, text, paths and RON.
//!
//! ```
//! use gridwright_core::catalog::ProjectSpec;
//! use gridwright_core::file::parse_ron;
//!
//! let error = parse_ron::<ProjectSpec>("Project(\n    cell_sise: 2,\n)", "gridwright.ron".as_ref()).unwrap_err();
//! assert_eq!(error.cause, "unknown field `cell_sise`; did you mean `cell_size`?");
//! assert!(error.to_string().starts_with("gridwright.ron:"));
//! ```

mod dialect;
mod error;
mod paths;
mod text;

pub(crate) use dialect::dialect;
pub use dialect::{parse_ron, ron_text};
pub use error::FileError;
pub use paths::{canonical, has_suffix, relative_path, resolved, without_dots};
pub(crate) use text::{check_length, replace_by, write_beside};
pub use text::{make_folder, read_text, read_verbatim, write_atomically};
