//! Keeps the header true to the code.

use std::path::Path;

#[test]
fn the_header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate().unwrap();
    let (path, mut generated) = (root.join("include/vecr.h"), Vec::new());
    bindings.write(&mut generated);
    if std::env::var_os("VECR_UPDATE_DOCS").is_some() {
        bindings.write_to_file(&path);
    }
    let header = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(header.as_bytes() == generated, "run `VECR_UPDATE_DOCS=1 cargo test -p vecr-capi`");
}
