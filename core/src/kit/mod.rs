//! Kits: bringing a folder of models in, drafting its definitions, finding its faults and editing its files.

pub mod draft;
mod faults;
pub mod import;
pub mod source;

pub use faults::{definition_faults, faults, misfit};
