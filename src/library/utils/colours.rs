//! Colours as strings.

use crate::library::base::strings::{longer, recycled, tabulate};
use crate::library::prelude::*;
use crate::value::index::subset;

/// `#`, then two hexadecimal digits for each of up to four levels.
pub fn hexadecimal(levels: &[u8]) -> Str {
    let mut code = [b'#'; 9];
    for (digits, level) in code[1..].as_chunks_mut().0.iter_mut().zip(levels) {
        *digits = [level >> 4, level & 15].map(|digit| b"0123456789ABCDEF"[usize::from(digit)]);
    }
    Str::new(str::from_utf8(&code[..=2 * levels.len()]).unwrap_or_default())
}

/// Codes such as `"#FF8000"`, from intensities between 0 and `maxColorValue`. `red` may be a matrix of all three.
#[builtin("rgb(red, green, blue, alpha, names = NULL, maxColorValue = 1)")]
fn rgb(
    cx: &mut Context,
    red: Value,
    green: Option<Value>,
    blue: Option<Value>,
    alpha: Option<Value>,
    names: Value,
    Leading(most): Leading<f64>,
) -> Result<Value> {
    if !most.is_finite() || most == 0.0 {
        bail!("invalid value of 'maxColorValue'");
    }
    let [red, green, blue] = match (green, blue) {
        (Some(green), Some(blue)) => [red, green, blue],
        (None, None) if red.matrix_dim().is_some() || red.inherits("data.frame") => {
            let red = cx.call_base("as.matrix", [red])?;
            let [red, green, blue] = [1, 2, 3].map(|at| subset(&red, &[Value::MISSING, Value::count(at)], true));
            [red?, green?, blue?]
        }
        (green, _) => return Err(Error::missing_argument(if green.is_none() { "green" } else { "blue" })),
    };
    let channels = [&red, &green, &blue]
        .into_iter()
        .chain(alpha.iter().filter(|alpha| !alpha.is_null()))
        .map(|channel| channel.cast::<f64>(cx));
    let channels = channels.collect::<Result<Vec<_>>>()?;
    let codes = tabulate(cx, channels.iter().map(|channel| channel.len()).fold(1, longer), |at| {
        let mut levels = [0; 4];
        for (level, channel) in levels.iter_mut().zip(&channels) {
            *level = match *recycled(channel, at) {
                whole if most == 255.0 && whole > -1.0 && whole < 256.0 => whole as u8,
                intensity if (0.0..=most).contains(&intensity) => (255.0 * (intensity / most) + 0.5) as u8,
                intensity => bail!("color intensity {intensity}, not in [0,{most}]"),
            };
        }
        Ok(hexadecimal(&levels[..channels.len()]))
    })?;
    if codes.is_empty() || names.is_empty() {
        return Ok(codes);
    } else if names.len() != codes.len() {
        bail!("invalid 'names' vector");
    }
    codes.with_attribute(crate::value::NAMES, names.coerce_bare(Type::Character, cx)?)
}

builtins![rgb];
