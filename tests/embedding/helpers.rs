//! What the tests share: comparing values with R code.

use vecr::{Error, Interpreter, Value};

/// Fails unless R finds `value` identical to that of `code`.
#[track_caller]
pub fn assert_is(value: impl Into<Value>, code: &str) {
    let (mut r, value) = (Interpreter::new(), value.into());
    r.set("value", &value);
    let is_same = r.eval(&format!("identical(value, {code})")).and_then(bool::try_from).unwrap();
    assert!(is_same, "{value:?} is not {code}");
}

/// The value of `code` as a Rust type.
pub fn read<T: TryFrom<Value, Error: Into<Error>>>(code: &str) -> Result<T, Error> {
    Interpreter::new().eval(code).unwrap().try_into().map_err(Into::into)
}

/// What an error says.
#[track_caller]
pub fn complaint<T>(outcome: Result<T, Error>) -> String {
    outcome.err().expect("an error").to_string()
}
