// The Windows packages hold a second copy of the program, for shortcuts, that opens no console.
#![cfg_attr(no_console, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    gridwright::cli::main()
}
