//! Kits: editing their text, drafting definitions from models, importing folders and finding faults.
#![cfg(feature = "model-files")]

mod drafts;
mod faults;
mod importing;
mod source;
mod workshop;
