//! What must hold of each parser, whatever its input. The fuzz targets and `tests/embedding/parsers.rs` both check it.
//!
//! A law is an R script. It finds its input in `bytes`, and as text in `text`, `first_line` and `rest`. It ends in
//! whether the parser accepted that, and any error that it does not catch is a breach.

use std::io::sink;
use std::time::Duration;

use vecr::{Error, Interpreter, Limits};

pub struct Law(&'static str);

pub const DATE: Law = Law(include_str!("date.R"));
pub const RDS: Law = Law(include_str!("rds.R"));
pub const REGEX: Law = Law(include_str!("regex.R"));
pub const SOURCE: Law = Law(include_str!("source.R"));
pub const SPRINTF: Law = Law(include_str!("sprintf.R"));
pub const TABLE: Law = Law(include_str!("table.R"));

/// A few bytes can rightly ask for much work, as `%999999999d` does. Work that overruns these is the fuzzer's to find.
const LIMITS: Limits = Limits { time: Some(Duration::from_secs(2)), memory: Some(16 << 20), depth: None };

const HELPERS: &str = "unless_refused <- function(work) tryCatch(work, error = function(refusal) NULL)";

impl Law {
    /// Whether the parser accepts `input`. Panics if the law does not hold.
    pub fn check(&self, input: &[u8]) -> bool {
        let mut r = Interpreter::builder().writers(sink(), sink()).limits(LIMITS).build();
        let text = String::from_utf8_lossy(input);
        let (first_line, rest) = text.split_once('\n').unwrap_or((&text, ""));
        r.set("bytes", input);
        r.set("text", &*text);
        r.set("first_line", first_line);
        r.set("rest", rest);
        match r.eval(HELPERS).and_then(|_| r.eval(self.0)).and_then(bool::try_from) {
            Ok(is_accepted) => is_accepted,
            Err(Error::Limit(_)) => false,
            Err(breach) => panic!("{breach}, for {text:?}"),
        }
    }
}
