//! Colours as strings.

use crate::library::base::strings::{longer, recycled, tabulate};
use crate::library::prelude::*;

/// Codes such as `"#FF8000"`, from intensities between 0 and `maxColorValue`.
#[builtin("rgb(red, green, blue, alpha, names = NULL, maxColorValue = 1)")]
fn rgb(
    cx: &mut Context,
    red: Value,
    green: Value,
    blue: Value,
    alpha: Option<Value>,
    names: Value,
    most: f64,
) -> Result<Value> {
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
