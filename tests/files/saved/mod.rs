//! Values in GNU R's format. GNU R wrote the files in this directory, the larger ones from `values.R`.

use proptest::prelude::*;

use crate::Session;
use crate::seed::seeded;

const VALUES: &[u8] = include_bytes!("values.rds");
const CLOSURE: &[u8] = include_bytes!("closure.rds");

/// A start that is in order, followed by `words`.
fn forged(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    let words = [2, 0x4_0500, 0x2_0300].into_iter().chain(words);
    b"X\n".iter().copied().chain(words.flat_map(u32::to_be_bytes)).collect()
}

fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(bytes), &mut plain).unwrap();
    plain
}

#[test]
fn what_gnu_r_saved_is_read() {
    let mut session = Session::with(VALUES);
    session.put("old", include_bytes!("version-2.RData"));
    session.put("closure", CLOSURE);
    session.run(include_str!("values.R"));
    session.run("old <- new.env(); load('old', old); more <- readRDS('closure')");
    for saved in ["readRDS('f')", "old$values"] {
        assert_eq!(session.shown(&format!("names(values)[!mapply(identical, values, {saved})]")), "character(0)");
    }
    assert_eq!(session.shown("list(more$counter(), more$counter(1), more$latin1)"), r#"list(32, 63, "é")"#);
}

#[test]
fn a_truncated_or_foreign_file_is_an_error() {
    let (mut session, plain) = (Session::new(), unpacked(VALUES));
    for whole in [VALUES, &plain] {
        for len in (0..whole.len()).rev().step_by(23) {
            session.put("f", &whole[..len]);
            session.error("readRDS('f')");
        }
    }
    session.put("f", "a,b\n1,2\n");
    assert_eq!(session.error("readRDS('f')"), "unknown input format");
    assert!(session.error("load('f')").starts_with("bad restore file magic number"));
}

#[test]
fn xz_and_bzip2_are_read_whole_or_not_at_all() {
    for whole in [&include_bytes!("small-xz.rds")[..], include_bytes!("small-bzip2.rds")] {
        let mut session = Session::with(whole);
        session.run("saved <- list(a = 1:50, b = letters)");
        assert_eq!(session.shown("identical(readRDS('f'), saved)"), "TRUE");
        for at in 0..whole.len() {
            session.put("f", &whole[..at]);
            session.error("readRDS('f')");
            let mut changed = whole.to_vec();
            changed[at] ^= 0x80;
            session.put("f", changed);
            // A few bits of each format carry nothing.
            assert_eq!(session.shown("tryCatch(identical(readRDS('f'), saved), error = function(e) TRUE)"), "TRUE");
        }
    }
}

#[test]
fn a_forged_length_or_depth_claims_no_memory() {
    for kind in [10, 13, 14, 15, 16, 19, 24] {
        for len in [&[0x7fff_ffff][..], &[u32::MAX, 0xf_ffff, 0]] {
            let message = Session::with(forged([&[kind], len].concat())).error("readRDS('f')");
            assert!(message.contains("ends too early"), "{message}");
        }
    }
    let message = Session::with(forged([19, 1].repeat(30_000))).error("readRDS('f')");
    assert!(message.contains("levels deep"), "{message}");
}

/// R code for a nested value.
fn values() -> impl Strategy<Value = String> {
    let atoms = [
        "NULL",
        "NA",
        "1:40",
        "c(a = -1.5, b = NaN)",
        "c('é', NA)",
        "factor('u')",
        "diag(2)",
        "2i",
        "quote(f(x, n = ))",
        "max",
    ];
    prop::sample::select(atoms.to_vec()).prop_map(String::from).prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(|items| format!("list({})", items.join(", "))),
            (inner.clone(), inner, "[a-c]")
                .prop_map(|(item, note, name)| format!("structure(list(k = {item}), {name} = {note})")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_value_that_is_saved_reads_back(code in values()) {
        let mut session = Session::new();
        session.run(&format!("x <- {code}; saveRDS(x, 'f')"));
        prop_assert_eq!(session.shown("identical(readRDS('f'), x)"), "TRUE");
    }

    #[test]
    fn changed_bytes_give_a_value_that_can_be_saved_or_an_error(
        file in prop::sample::select(&[VALUES, CLOSURE][..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..26_u8, 238..=255_u8]), 1..3),
    ) {
        let mut bytes = unpacked(file);
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        let mut session = Session::with(bytes);
        // A changed range can be sound and yet too long to write out.
        session.r.set_limits(vecr::Limits { memory: Some(64 << 20), ..Default::default() });
        if session.r.eval("x <- readRDS('f')").is_ok() && session.r.eval("bytes <- serialize(x, NULL)").is_ok() {
            prop_assert_eq!(session.shown("length(unserialize(bytes)) == length(x)"), "TRUE");
        }
    }
}
