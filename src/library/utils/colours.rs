//! Colours as strings.

use crate::library::base::strings::{longer, recycled, tabulate};
use crate::library::prelude::*;
use crate::value::index::subset;

/// Codes such as `"#FF8000"`, from intensities between 0 and `maxColorValue`. `red` may be a matrix of all three.
#[builtin("rgb(red, green, blue, alpha, names = NULL, maxColorValue = 1)")]
fn rgb(
    cx: &mut Context,
    red: Value,
    green: Option<Value>,
    blue: Option<Value>,
    alpha: Option<Value>,
    names: Value,
    most: f64,
) -> Result<Value> {
    let [red, green, blue] = match (green, blue) {
        (Some(green), Some(blue)) => [red, green, blue],
        (None, None) if red.matrix_dim().is_some() => {
            let [red, green, blue] = [1, 2, 3].map(|at| subset(&red, &[Value::MISSING, Value::count(at)], true));
            [red?, green?, blue?]
        }
        (green, _) => return Err(Error::missing_argument(if green.is_none() { "green" } else { "blue" })),
    };
    let channels = [&red, &green, &blue].into_iter().chain(&alpha).map(|channel| channel.cast::<f64>(cx));
    let channels = channels.collect::<Result<Vec<_>>>()?;
    let codes = tabulate(cx, channels.iter().map(|channel| channel.len()).fold(1, longer), |at| {
        let mut code = String::from("#");
        for &level in channels.iter().map(|channel| recycled(channel, at)) {
            if !(0.0..=most).contains(&level) {
                bail!("color intensity {level}, not in [0,{most}]");
            }
            code += &format!("{:02X}", if most == 255.0 { level } else { 255.0 * level / most + 0.5 } as u8);
        }
        Ok(Str::from(code))
    })?;
    codes.with_attribute(crate::value::NAMES, names)
}

builtins![rgb];
