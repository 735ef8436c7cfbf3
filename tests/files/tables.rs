//! Reading text: tables, lines and code.

use proptest::prelude::*;

use crate::Session;
use crate::seed::seeded;

const CLEAN: &str = "city,size,note\nZürich,1.5,\"a, b\"\nOslo,-2,\"two\nlines\"\n";
const COLUMNS: &str = r#"list(city = c("Zürich", "Oslo"), size = c(1.5, -2), note = c("a, b", "two\nlines"))"#;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let semicolons = "city;size;note\nZürich;1,5;a, b\nOslo;-2;\"two\nlines\"\n";
    let variants: [Vec<u8>; _] = [
        CLEAN.into(),
        format!("\u{feff}{CLEAN}").into(),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")), u16::to_be_bytes),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.trim_end().into(),
        format!("\n  \n{}\n \n", CLEAN.replace("Oslo", "\n \nOslo")).into(),
        semicolons.into(),
        semicolons.replace('\n', "\r\n").into(),
        semicolons.replace("1,5", "1.5").into(),
        format!("sep=;\n{semicolons}").into(),
        semicolons.replace(';', "\t").replace("1,5", "1.5").into(),
    ];
    for bytes in variants {
        assert_eq!(Session::with(&bytes).shown("as.list(read.csv('f'))"), COLUMNS, "{}", bytes.escape_ascii());
    }
}

#[test]
fn an_argument_is_obeyed_whatever_the_file_looks_like() {
    for (text, code, wanted) in [
        ("a;b\n1;2\n", "read.csv('f', sep = ',')", r#"list(a.b = "1;2")"#),
        ("a;b\n1,5;2\n", "read.csv('f', dec = '.')", r#"list(a = "1,5", b = 2L)"#),
        ("a;b\n1,5;2.5\n", "read.csv('f', dec = ',')", r#"list(a = 1.5, b = "2.5")"#),
        ("a\n3\"\n5\"\n", "read.csv('f', quote = '')", r#"list(a = c("3\"", "5\""))"#),
        ("a,,\nx,y,z\n", "read.csv('f', skip = 0)", r#"list(a = "x", X = "y", X.1 = "z")"#),
        ("a\nx,1\n", "read.csv('f', row.names = 1)", "list(a = 1L)"),
        ("a\né\n", "read.csv('f', fileEncoding = 'latin1')", r#"list(a = "Ã©")"#),
        ("a\n1\x002\n", "read.csv('f', skipNul = TRUE)", "list(a = 12L)"),
    ] {
        assert_eq!(Session::with(text).shown(&format!("as.list({code})")), wanted, "{code}");
    }
}

#[test]
fn a_table_that_would_be_misread_is_an_error_that_names_the_line() {
    let long = format!("a,b\n{}5,6,7\n8,9\n", "1,2\n".repeat(8));
    let cases: [(&[u8], &str, &str); _] = [
        (b"Sales\na,b\n1,2\n", "line 1 ", "skip = 1"),
        (b"\"Sales\"\n\"a\",\"b\"\n1,2\n", "line 1 ", "skip = 1"),
        (b"Sales\nMarch\n\na,b,c\n1,2,3\n", "line 1 ", "skip = 3"),
        (b"Sales,,\n,,\na,b,c\n1,2,3\n", "line 1 ", "skip = 2"),
        (b"Sales, by region, in euros\na,b\n1,2\n", "line 1 ", "skip = 1"),
        (b"Sales, March\na,b,c\nx,2,3\n", "line 1 ", "skip = 1"),
        (b"Who,,Sizes,\na,b,c,d\nx,y,3,4\n", "line 1 ", "skip = 1"),
        (b"Sales\na;b\n1,5;2\n", "line 1 ", "skip = 1"),
        (b"a,b\n1,2\nZ\xfcrich,3\n", "line 3 ", "fileEncoding ="),
        (b"a\0,\0b\0\n\0", "line 1 ", "fileEncoding ="),
        (b"a,b\n1,2\n3,4,5\n", "line 3 ", "3 fields"),
        (b"a,b\n1,2,3\n4,5\n", "line 2 ", "3 fields"),
        (long.as_bytes(), "line 10 ", "3 fields"),
        (b"a,b\n1,2\n3,\"open\n4,5\n", "line 3 ", "never closed"),
        (b"a,b\n1,3\" nail\n2,5\" bolt\n", "line 2 ", "never closed"),
        (b"a;b\n1,5;2\n1.234;3\n", "line 3 ", "dec ="),
    ];
    for (bytes, line, advice) in cases {
        let message = Session::with(bytes).error("read.csv('f')");
        assert!(message.starts_with(line) && message.contains(advice), "{}: {message}", bytes.escape_ascii());
    }
    for code in ["read.table('f')", "read.table('f', header = TRUE)"] {
        assert!(Session::with("Sales\na b c\n1 2 3\n").error(code).contains("skip = 1"), "{code}");
    }
}

#[test]
fn lines_and_characters_survive_the_edges_of_the_buffer() {
    for padding in 65_530..65_538 {
        let text = format!("{}é\r\nnext\r\n", "x".repeat(padding));
        assert_eq!(Session::with(text).shown("nchar(readLines('f'))"), format!("c({}L, 4L)", padding + 1));
    }
}

#[test]
fn an_error_in_a_sourced_file_points_into_it() {
    for (code, position) in
        [("x <- 1\n\n  absent\n", (3, 3)), ("x <- 1\r\nx y\r\n", (2, 3)), ("\u{feff}1\rlog(-'a')", (2, 5))]
    {
        let Err(vecr::Error::Script(fault)) = Session::with(code).r.eval("source('f')") else { panic!("{code}") };
        assert_eq!(fault.position(), Some(position), "{code}");
    }
}

#[test]
fn what_is_not_a_file_is_a_clear_error() {
    let mut session = Session::with(b"\xfd7zXZ\0\0\x01");
    assert_eq!(session.error("read.csv('https://example.org/a.csv')"), "vecr does not support URLs");
    assert!(session.error("readLines('f')").contains("cannot read 'f'"));
    assert!(session.error("readLines('../f')").contains("does not allow"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_table_that_is_written_reads_back(
        rows in prop::collection::vec((-999..999, -1e9..1e9, "x[a-cé,;\"' \n#]{0,9}"), 1..12),
        pair in prop::sample::select(&[("write.csv", "read.csv"), ("write.csv2", "read.csv2"), ("write.csv2", "read.csv")][..]),
    ) {
        let mut session = Session::new();
        session.r.set("i", Vec::from_iter(rows.iter().map(|row| row.0)));
        session.r.set("x", Vec::from_iter(rows.iter().map(|row| row.1)));
        session.r.set("s", Vec::from_iter(rows.iter().map(|row| row.2.clone())));
        session.run(&format!("d <- data.frame(i, x, s); {}(d, 'f', row.names = FALSE); back <- {}('f')", pair.0, pair.1));
        prop_assert_eq!(session.shown("as.list(back[-2])"), session.shown("as.list(d[-2])"));
        prop_assert_eq!(session.shown("all(abs(back$x - x) <= 1e-14 * abs(x))"), "TRUE");
    }

    #[test]
    fn numbers_above_a_word_keep_their_text(
        fields in prop::collection::vec(" ?[-+]?[0-9]{0,9}([.,][0-9]{0,12})?([eE][-+]?[0-9]{1,3})? ?|T|FALSE", 1..8),
        mark in "[.,]",
    ) {
        let mut session = Session::new();
        session.r.set("x", [fields, vec!["word".into()]].concat());
        prop_assert_eq!(session.shown(&format!("type.convert(x, as.is = TRUE, dec = '{mark}')")), session.shown("x"));
    }

    #[test]
    fn any_bytes_give_a_table_or_an_error(
        changes in prop::collection::vec((0..CLEAN.len(), prop::sample::select(&b",;\t \"'\\#\r\n\0\xff\xc31e-"[..])), 1..8),
    ) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let mut session = Session::with(bytes);
        for code in [
            "read.csv('f')",
            "read.csv('f', strip.white = TRUE, allowEscapes = TRUE, comment.char = '#', skipNul = TRUE)",
            "read.table('f', fill = TRUE)",
            "read.fwf('f', c(2, -1, 3))",
            "data.frame(scan('f', list('', ''), sep = ','))",
            "data.frame(scan('f', '', n = 3))",
        ] {
            let is_sound = format!("d <- try({code}); inherits(d, 'try-error') || all(lengths(d) == nrow(d))");
            prop_assert_eq!(session.shown(&format!("{{ {is_sound} }}")), "TRUE");
        }
    }
}
