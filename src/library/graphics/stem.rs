//! The stem-and-leaf display, which is printed and not drawn.

use super::prelude::*;

const MOST_ROWS: i64 = 100_000;

/// The power of ten of a leaf, and how many leaves' worth a row covers. More values get finer rows.
fn resolution(range: f64, count: usize) -> (i32, i64) {
    let decade = range.log10().floor();
    let coarseness = [2.5, 5.0].iter().filter(|&&limit| range / 10_f64.powf(decade) >= limit).count() as i32;
    let step = 3 * decade as i32 + coarseness - [25, 100].iter().filter(|&&limit| count > limit).count() as i32;
    (step.div_euclid(3) - 1, [5, 10, 20][step.rem_euclid(3) as usize])
}

/// Prints each value as a digit on the row of its leading digits. `scale = 2` makes about twice the rows.
///
/// ```r
/// stem(c(10, 11, 22, 23, 35, 37, 50))
/// #>
/// #>   The decimal point is 1 digit(s) to the right of the |
/// #>
/// #>   1 | 01
/// #>   2 | 23
/// #>   3 | 57
/// #>   4 |
/// #>   5 | 0
/// #>
/// ```
#[builtin("stem(x, scale = 1, width = 80, atom = 1e-08)", invisible)]
fn stem(cx: &mut Context, x: Value, scale: f64, width: usize, atom: f64) -> Result<Value> {
    if !matches!(x.type_of(), Type::Integer | Type::Double) || x.is_factor() {
        bail!("'x' must be numeric");
    } else if scale <= 0.0 || scale.is_nan() {
        bail!("'scale' must be positive");
    }
    let mut values = numbers(cx, &x)?;
    values.retain(|value| value.is_finite());
    values.sort_unstable_by(f64::total_cmp);
    let (Some(&low), Some(&high)) = (values.first(), values.last()) else { bail!("no finite and non-missing values") };
    let range = atom + if low < high { high - low } else { low.abs() } / scale;
    if !range.is_normal() || range < 0.0 {
        return Err(Error::invalid("x"));
    }
    let (power, span) =
        if low < high { resolution(range, values.len()) } else { (range.log10().floor() as i32 - 1, 10) };
    let units = |value: f64| (value * 10_f64.powi(-power)).clamp(-1e18, 1e18);
    // Rows below zero count down from -1, which is the row of -0.
    let row_of = |units: f64| if units < 0.0 { -1 - units.abs() as i64 / span } else { units as i64 / span };
    let leaf_row =
        |value: f64| if value < 0.0 { row_of(units(value).round().min(-0.1)) } else { row_of(units(value).round()) };
    let (first, last) = (leaf_row(low).min(row_of(units(low))), leaf_row(high));
    if last - first > MOST_ROWS {
        bail!("the display would have more than {MOST_ROWS} rows");
    }
    let label = |row: i64| if row < 0 { format!("-{}", (-1 - row) * span / 10) } else { (row * span / 10).to_string() };
    let mut text = match power + 1 {
        0 => "\n  The decimal point is at the |\n\n".to_owned(),
        places => format!(
            "\n  The decimal point is {} digit(s) to the {} of the |\n\n",
            places.abs(),
            if places > 0 { "right" } else { "left" }
        ),
    };
    let (digits, mut rest) = (label(first).len().max(label(last).len()), &values[..]);
    for row in first..=last {
        let leaves = rest.split_off(..rest.partition_point(|&value| leaf_row(value) <= row)).unwrap_or_default();
        text += &format!("  {:>digits$} | ", label(row));
        let shown = leaves.iter().take(width.saturating_sub(2 * digits + 10));
        text.extend(shown.map(|&value| char::from(b'0' + (units(value).round().abs() % 10.0) as u8)));
        text += &if leaves.len() > width { format!("+{}\n", leaves.len() - width) } else { "\n".into() };
    }
    cx.output(&(text + "\n")).map(|()| Value::NULL)
}

builtins![stem];
