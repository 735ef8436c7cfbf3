//! The parser against the trees, messages and numbers of GNU R 4.5.

use proptest::prelude::*;

use super::*;

/// A tree in prefix form, with `_` for an empty argument.
fn show(expr: &Expr) -> String {
    let item = |name: Option<&str>, value: &Option<Expr>| {
        name.map(|name| format!("{name}=")).unwrap_or_default() + &value.as_ref().map_or("_".into(), show)
    };
    match &expr.kind {
        ExprKind::Symbol(name) => name.to_string(),
        ExprKind::Double(Some(value)) => value.to_string(),
        ExprKind::String(Some(text)) => format!("{text:?}"),
        ExprKind::Call { function, arguments } => {
            let arguments = arguments.iter().map(|argument| item(argument.name.as_deref(), &argument.value));
            format!("({})", std::iter::once(show(function)).chain(arguments).collect::<Vec<_>>().join(" "))
        }
        ExprKind::Function { parameters, body } => {
            let parameters: Vec<_> = parameters.iter().map(|it| item(Some(&it.name), &it.default)).collect();
            format!("(function [{}] {})", parameters.join(" "), show(body))
        }
        constant => format!("{constant:?}"),
    }
}

fn parse(source: &str) -> Result<Vec<Expr>, SyntaxError> {
    Statements::new(source).collect()
}

fn assert_trees(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let trees = parse(source).map(|trees| trees.iter().map(show).collect::<Vec<_>>().join("; "));
        assert_eq!(trees.as_deref(), Ok(*expected), "{source}");
    }
}

#[test]
fn operators_bind_as_in_r() {
    assert_trees(&[
        ("-2^2", "(- (^ 2 2))"),
        ("2**-1^2 * 4", "(* (^ 2 (- (^ 1 2))) 4)"),
        ("-a:b", "(: (- a) b)"),
        ("1 + !0 + 1", "(+ 1 (! (+ 0 1)))"),
        ("!a %in% b & c | d", "(| (& (! (%in% a b)) c) d)"),
        ("a == !b == c", "(== a (! (== b c)))"),
        ("a <- b -> c", "(<- a (<- c b))"),
        ("a ->> b := c", "(:= (<<- b a) c)"),
        ("x <- y = 2", "(= (<- x y) 2)"),
        ("x<-1; x< -1", "(<- x 1); (< x (- 1))"),
        ("~a~b", "(~ (~ a) b)"),
        ("?a = b ? c", "(? (? (= a b)) c)"),
        ("-a$b@'c'(d)^e", r#"(- (^ ((@ ($ a b) "c") d) e))"#),
        ("a::b(c)", "((:: a b) c)"),
    ]);
}

#[test]
fn keyword_forms_take_everything_to_their_right() {
    assert_trees(&[
        ("1 + if (a) 1 else 2 + 3", "(+ 1 (if a 1 (+ 2 3)))"),
        ("if (a) if (b) 1 else 2", "(if a (if b 1 2))"),
        ("if (a) b = 1 else c = 2", "(if a (= b 1) (= c 2))"),
        ("if (a) function() 1 else for (i in x) next", "(if a (function [] 1) (for i x (next)))"),
        (r"f(\(x, y = 2) z = 1, 3)", "(f (function [x=_ y=2] (= z 1)) 3)"),
        ("function(x) y ? 1", "(? (function [x=_] y) 1)"),
        ("while (a) repeat break", "(while a (repeat (break)))"),
    ]);
}

#[test]
fn arguments_may_be_empty_or_named_by_strings() {
    assert_trees(&[
        ("f(); f(,); f(a=); x[]; x[[y[1]]]", "(f); (f _ _); (f a=_); ([ x _); ([[ x ([ y 1))"),
        ("'f'(NULL = 1, 'a b' = 2, `c` = 3)", "(f NULL=1 a b=2 c=3)"),
    ]);
}

#[test]
fn newlines_end_only_complete_statements() {
    assert_trees(&[
        ("a +\n\nb\n-c", "(+ a b); (- c)"),
        ("f(a\n, {b\n(c)})", "(f a ({ b (( c)))"),
        ("function\n(a)\nif\n(a)\n1\n2", "(function [a=_] (if a 1)); 2"),
        ("{if (a) 1 # one\n\nelse\n2}", "({ (if a 1 2))"),
        ("{ ; 3; ; }; x[[1]\n]", "({ 3); ([[ x 1)"),
        ("\u{FEFF}#!/usr/bin/env vecr\r\ngröße\r\n'a\r\nb'\r\n", r#"größe; "a\nb""#),
        ("# nothing", ""),
    ]);
}

#[test]
fn pipes_become_calls() {
    assert_trees(&[
        ("1 + a |> f(b) |> p::g()", "(+ 1 ((:: p g) (f a b)))"),
        ("a |> f(1, y = _)", "(f 1 y=a)"),
        ("a |> _$b[1]", "([ ($ a b) 1)"),
        ("a |> f(y = `_`)", "(f a y=_)"),
    ]);
}

#[test]
fn literals_have_their_values() {
    assert_trees(&[
        ("0x10L; 1e3L; .5e2i; 1.; 0x1.8p1", "Integer(Some(16)); Integer(Some(1000)); Imaginary(Some(50.0)); 1; 3"),
        ("NA; NA_real_; NULL; NAs; iffy; ...; ..1", "Logical(None); Double(None); Null; NAs; iffy; ...; ..1"),
        (r#""\x41\102\t\""; "\u0043\U{44}""#, r#""AB\t\""; "CD""#),
        (r"'\ud83d\ude00'; '\xc3\xa9'", r#""😀"; "é""#),
        (r#"r"--(a)"\b)-")--"; R'[x]'"#, r#""a)\"\\b)-\""; "x""#),
    ]);
}

#[test]
fn doubtful_integers_warn() {
    let mut statements = Statements::new("c(1.5L, 2147483648L, 2.0L, 1.5e3L)");
    let tree = show(&statements.next().unwrap().unwrap());
    assert_eq!(tree, "(c 1.5 2147483648 Integer(Some(2)) Integer(Some(1500)))");
    let warnings: Vec<_> = statements.take_warnings().into_iter().map(|warning| warning.message).collect();
    let expected = [
        "integer literal 1.5L contains decimal; using numeric value",
        "non-integer value 2147483648L qualified with L; using numeric value",
        "integer literal 2.0L contains unnecessary decimal point",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn errors_name_and_point_at_their_cause() {
    for (source, message, culprit, hint) in [
        ("1 a", "unexpected symbol", "a", ""),
        ("1 < 2 <= 3", "unexpected '<='", "<=", "do not chain"),
        ("if (a = 1) 2", "unexpected '='", "=", "`==`"),
        ("if (a) 1\nelse 2", "unexpected 'else'", "else", "outside braces"),
        ("f(1 2)", "unexpected numeric constant", "2", "comma"),
        ("f(x[1)", "unexpected ')'", ")", "`[` is still open"),
        ("1;;2", "unexpected ';'", ";", ""),
        ("1e+", "unexpected input", "1e+", "digits"),
        ("1\0", "unexpected input", "\0", "NUL"),
        ("“a”", "unexpected input", "“a”", "straight"),
        ("'caf\u{FFFD}'", "invalid multibyte character in parser", "'caf\u{FFFD}'", "UTF-8"),
        ("caf\u{FFFD} <- 1", "invalid multibyte character in parser", "caf\u{FFFD}", "UTF-8"),
        ("function(a, a) 1", "repeated formal argument 'a'", "a", ""),
        ("``", "attempt to use zero-length variable name", "``", ""),
        (r"'\q'", r"'\q' is an unrecognized escape in character string", r"'\q'", ""),
        (r"'\0'", "nul character not allowed", r"'\0'", ""),
        ("a |> f", "The pipe operator requires a function call as RHS", "f", ""),
        ("a |> f()^2", "function '^' not supported in RHS call of a pipe", "f()^2", ""),
        ("a |> f(_)", "pipe placeholder can only be used as a named argument", "f(_)", ""),
        ("a |> f(y = g(_))", "invalid use of pipe placeholder", "_", ""),
    ] {
        let error = parse(source).unwrap_err();
        assert_eq!((&*error.message, &source[error.span.range()], error.incomplete), (message, culprit, false));
        assert!(error.hint.unwrap_or_default().contains(hint), "{source}");
    }
}

#[test]
fn input_that_ends_early_is_incomplete() {
    for source in ["c(1, 2\n", "1 +", "if (a)\n", "{ 1\n", "x <- 'a\nb", "`a", "r'(a'", "function"] {
        assert!(parse(source).unwrap_err().incomplete, "{source}");
    }
}

#[test]
fn statements_before_an_error_are_delivered() {
    let source = "f(1)[2]\n(a) |> g() -> b\n'open\n";
    let texts: Vec<_> = Statements::new(source).map(|it| it.ok().map(|expr| &source[expr.span.range()])).collect();
    assert_eq!(texts, [Some("f(1)[2]"), Some("(a) |> g() -> b"), None]);
}

#[test]
fn depth_is_limited_and_needs_little_stack() {
    let check = || {
        assert!(parse(&vec!["x"; MAX_DEPTH].join(" + ")).is_ok());
        assert!(parse(&format!("c('{}', {})", "a\\n".repeat(20_000), vec!["1"; 20_000].join(", "))).is_ok());
        for (open, close) in [("(", ")"), ("-", ""), ("x^", ""), ("", "[1]"), ("function() ", "")] {
            let error = parse(&format!("{}1{}", open.repeat(MAX_DEPTH), close.repeat(MAX_DEPTH))).unwrap_err();
            assert_eq!(error.message, "expression is nested more than 10000 levels deep");
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn numbers_have_the_bits_that_r_gives() {
    for (text, expected) in [
        ("0.1", 0.1),
        ("-1E+2", -100.0),
        ("9007199254740993", 9007199254740992.0),
        ("1.7976931348623157e308", f64::MAX),
        ("1.7976931348623158e308", f64::INFINITY),
        ("4.9e-324", 5e-324),
        ("1e-99999999999999999999", 0.0),
        ("0x.8p-1", 0.25),
        ("-infinity", f64::NEG_INFINITY),
        // For these, R misses the nearest double.
        ("670274e-8", 0.0067027400000000004),
        ("62982e136", 6.2981999999999996e+140),
        ("6358653931310979296651097e-11", 63586539313109.8),
    ] {
        assert_eq!(parse_double(text), Some(expected), "{text}");
    }
    for text in ["", ".", "e5", "1e", "1d2", "1.2.3", "--1", "1 ", "0x", "NA", "1L"] {
        assert_eq!(parse_double(text), None, "{text}");
    }
}

#[test]
fn syntactic_names_need_no_backticks() {
    assert!(["x", ".", ".x_1", "...", "..1", "größe", "T"].into_iter().all(is_syntactic_name));
    assert!(!["", "1x", ".1", "_x", "a b", " a", "if", "NA", "`a`", "x²"].into_iter().any(is_syntactic_name));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_trees_or_an_error_within_it(source in r#"([-+(){}\[\]"'`\\%_,;=<>|$. \nr1xé]|if|else|\|>){0,24}"#) {
        for statement in Statements::new(&source) {
            let span = statement.map_or_else(|error| error.span, |expr| expr.span);
            prop_assert!(source.get(span.range()).is_some());
        }
    }

    #[test]
    fn seventeen_digits_restore_a_double(value in proptest::num::f64::NORMAL) {
        prop_assert_eq!(parse_double(&format!("{value:.16e}")), Some(value));
    }
}
