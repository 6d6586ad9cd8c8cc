fn main() -> std::io::Result<()> {
    // `include_dir!` does not tell Cargo what it embeds.
    println!("cargo::rerun-if-changed=../assets");
    println!("cargo::rerun-if-changed=../icons");
    println!("cargo::rustc-check-cfg=cfg(no_console)");

    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        const MANIFEST: &str = "../packaging/windows/gridwright.manifest";
        println!("cargo::rerun-if-changed={MANIFEST}");
        winresource::WindowsResource::new()
            .set("ProductName", "Gridwright")
            .set("FileDescription", "Gridwright")
            .set_icon("../icons/gridwright.ico")
            .set_manifest_file(MANIFEST)
            .compile()?;
    }
    Ok(())
}
