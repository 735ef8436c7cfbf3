//! Keeps the list of functions in the compatibility page true to the table.

use std::collections::{BTreeMap, BTreeSet};

use super::table::{builtins, package_in_gnu_r};

const MARKER: &str = "<!-- `VECR_UPDATE_DOCS=1 cargo test --lib catalogue` writes the rest of this page. -->\n";

fn catalogue() -> String {
    let mut packages = BTreeMap::<&str, BTreeSet<&str>>::new();
    for name in builtins().map(|builtin| builtin.name).filter(|name| !name.ends_with(".default")) {
        let package = package_in_gnu_r(name).unwrap_or("vecr's own, methods and hidden names");
        packages.entry(package).or_default().insert(name);
    }
    let section = |(package, names): (&str, BTreeSet<&str>)| {
        let names: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
        let lines: Vec<String> = names.chunks(8).map(|line| line.join(" ")).collect();
        format!("\n### {package} ({})\n\n{}\n", names.len(), lines.join("\n"))
    };
    packages.into_iter().map(section).collect()
}

#[test]
fn the_page_lists_every_builtin() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/compatibility.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (prose, listed) = page.split_once(MARKER).unwrap();
    if std::env::var_os("VECR_UPDATE_DOCS").is_some() {
        std::fs::write(path, [prose, MARKER, &catalogue()].concat()).unwrap();
    } else {
        assert!(listed == catalogue(), "docs/compatibility.md is out of date: {MARKER}");
    }
}
