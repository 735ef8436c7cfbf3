//! The laws of `fuzz/laws`, on seeded inputs. `tests/files` has more for tables and saved values.

#[path = "../../fuzz/laws/mod.rs"]
mod laws;

use proptest::prelude::*;
use proptest::sample::select;

use crate::helpers::read;
use crate::seed::seeded;

const ATOMS: &[&str] =
    &["x", "`a b`", "..1", "1", "2L", "1e-300", "0.1", "3i", "'é\\n'", "NULL", "NA", "NA_real_", "a::b", "break", "{}"];
const PREFIXES: &[&str] =
    &["-", "+", "!", "~", "repeat ", "if (a) ", "if (a) b else ", "for (i in v) ", "while (a) ", "\\(p, q = 1) "];
const INFIXES: &[&str] = &["+", "-", "*", "/", "^", "**", ":", "%%", "%in%", "&", "||", "~", "<-", "<<-", "->", "="];
/// `#` stands for each part.
const FORMS: &[&str] = &[
    "(#)",
    "((#) < (#))",
    "(# ? #)",
    "f((#), , n = (#))",
    "(#)(x)",
    "x[, (#)]",
    "(#)[[1]]",
    "(#)$name",
    "{ #; # }",
    "if ((#)) # else #",
    "function(p = (#)) #",
    "((#) |> f() |> g(n = _))",
];

/// Valid code, with few parentheses around its operators.
fn code() -> impl Strategy<Value = String> {
    select(ATOMS).prop_map(String::from).prop_recursive(5, 40, 2, |part| {
        prop_oneof![
            (select(PREFIXES), part.clone()).prop_map(|(prefix, operand)| format!("{prefix}{operand}")),
            (part.clone(), select(INFIXES), part.clone())
                .prop_map(|(left, infix, right)| format!("{left} {infix} {right}")),
            (select(FORMS), part.clone(), part)
                .prop_map(|(form, one, other)| form.replacen('#', &one, 1).replace('#', &other)),
        ]
    })
}

/// Text that is made of up to `most` of the words in `pieces`.
fn text_of(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(Vec::from_iter(pieces.split(' '))), 0..=most).prop_map(|chosen| chosen.concat())
}

#[test]
fn each_law_tells_sound_input_from_unsound() {
    let saved: Vec<u8> = read("serialize(list(a = 1:3, f = function(x) x), NULL)").unwrap();
    let samples: [(_, &[u8], &[u8]); 6] = [
        (laws::DATE, b"%d/%m/%Y\n31/12/2024", b"%d/%m/%Y\n31/02/2024"),
        (laws::RDS, &saved, &saved[..40]),
        (laws::REGEX, b"a(b|c)*\nxabc", b"a(\nxabc"),
        (laws::SOURCE, b"f <- function(x) x + 1", b"f <-"),
        (laws::SPRINTF, b"%5.1f and %d", b"%y"),
        (laws::TABLE, b"a,b\n1,2\n", b"a,b\n\xff,2\n"),
    ];
    for (law, sound, unsound) in samples {
        assert!(law.check(sound) && !law.check(unsound), "{}", sound.escape_ascii());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn deparsed_code_parses_back_to_itself(code in code()) {
        prop_assert!(laws::SOURCE.check(code.as_bytes()));
    }

    #[test]
    fn any_format_is_refused_or_fills_each_element(format in text_of("% % % %% 1$ 2$ * . - + # 0 12 d s f e g a x é", 6)) {
        laws::SPRINTF.check(format.as_bytes());
    }

    #[test]
    fn all_searches_for_a_pattern_agree(
        pattern in text_of(r"a b é . * + ? | ( ) (a|b) [ab] [^a] {2} ^ $ \1 \w (?=a) (?<!b)", 5),
        text in "[abé ]{0,6}",
    ) {
        laws::REGEX.check(format!("{pattern}\n{text}").as_bytes());
    }

    #[test]
    fn any_time_that_is_read_can_be_written(
        format in text_of("%Y %y %m %d %j %U %u %H %I %p %M %S %OS %z %s - %", 5),
        time in text_of("0 1 9 12 31 60 2024 - + . PM", 6),
    ) {
        laws::DATE.check(format!("{format}\n{time}").as_bytes());
    }
}
