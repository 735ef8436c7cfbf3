//! The groups that a regular expression captures, as the columns of a data frame.

use crate::library::base::data_frame::Frame;
use crate::library::prelude::*;

builtins![strcapture];

/// A data frame with a row for each string of `x` and a column for each group in `pattern`. The columns have the names
/// and classes of those of `proto`. A string that does not match gives NA.
///
/// ```r
/// strcapture("(.+)=(.+)", "size=3", data.frame(key = "", value = 0))
/// #>    key value
/// #> 1 size     3
/// ```
#[builtin("strcapture(pattern, x, proto, perl = FALSE, useBytes = FALSE)")]
fn strcapture(cx: &mut Context, pattern: Value, x: Value, proto: Value, perl: Value, bytes: Value) -> Result<Value> {
    let options = [Argument::named("perl", perl), Argument::named("useBytes", bytes)];
    let places = cx.call_base("regexec", [pattern, x.clone()].map(Argument::from).into_iter().chain(options))?;
    let matches = cx.call_base("regmatches", [x, places])?;
    let proto = cx.call_base("as.list", [proto])?;
    let (matches, proto) = (matches.as_list().unwrap_or_default(), Frame::of_list(&proto)?);
    if matches.iter().any(|groups| !groups.is_empty() && groups.len() != proto.columns.len() + 1) {
        bail!("The number of captures in 'pattern' != 'length(proto)'");
    }
    let mut columns = Vec::new();
    for (at, model) in proto.columns.iter().enumerate() {
        let group = |groups: &Value| groups.as_strings().and_then(|all| all.get(at + 1)).cloned().unwrap_or(Str::NA);
        let texts: Value = matches.iter().map(group).collect();
        let class = model.class();
        let Some(class) = class.as_string() else { bail!("each column of 'proto' must have one class") };
        columns.push(cx.call_base(&format!("as.{class}"), [texts])?);
    }
    let columns = Value::list(columns).with_names(proto.value.names());
    cx.call_base("as.data.frame", [columns.into(), Argument::named("optional", true)])
}
