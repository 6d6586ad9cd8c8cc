//! What someone meets in their first hour with a kit or a map.

mod catalog;
mod maps;
mod notices;
mod paths;
