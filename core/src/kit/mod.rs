//! Kits: bringing a folder of models in, drafting its definitions, finding its faults and editing its files.

pub mod source;
