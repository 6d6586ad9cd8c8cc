//! Kits: bringing a folder of models in, drafting its definitions, finding its faults and editing its files.

mod change;
pub mod draft;
mod faults;
pub mod import;
pub mod source;

pub use change::{carry_change, differing_fields};
pub use faults::{definition_faults, faults, misfit};
