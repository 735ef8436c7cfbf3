//! Generates the parser from `grammar/r.lalrpop`, and chooses how the command is linked.

use std::env::var;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The script saves 4 MB at start-up. The default linkers can read it, but mold and gold cannot.
    let has_own_linker = var("RUSTC_LINKER").is_ok() || var("CARGO_ENCODED_RUSTFLAGS")?.contains("link");
    if var("TARGET")?.ends_with("linux-gnu") && var("PROFILE")? == "release" && !has_own_linker {
        println!("cargo::rerun-if-changed=src/bin/vecr/start.ld");
        println!("cargo::rustc-link-arg-bins=-T{}/src/bin/vecr/start.ld", var("CARGO_MANIFEST_DIR")?);
        // Relocating the command's tables would touch 2 MB more. The library is not affected.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    lalrpop::Configuration::new().set_in_dir("grammar").emit_rerun_directives(true).process()
}
