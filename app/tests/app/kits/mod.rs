//! Kits as a designer meets them: on the command line, and in the window.

mod catalog;
mod command_line;
mod windows;
