//! Generates the parser from `grammar/r.lalrpop`, and chooses how the command is linked.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Relocating the command's tables at each start would touch 1.5 MB. The library is not affected.
    if std::env::var("TARGET")?.ends_with("linux-gnu") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    lalrpop::Configuration::new().set_in_dir("grammar").emit_rerun_directives(true).process()
}
