//! Kits: editing their text, drafting definitions from models, importing folders and finding faults.

mod source;
