fn main() {
    // `include_dir!` does not tell Cargo what it embeds.
    println!("cargo::rerun-if-changed=../assets");
    println!("cargo::rerun-if-changed=../icons");
}
