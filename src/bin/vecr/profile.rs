//! `--profile`: the table of time by source line.

use std::time::Duration;

use console::{Term, measure_text_width, style, truncate_str};
use vecr::LineTime;

/// A line below this share of the time is left out.
const LEAST_SHARE: f64 = 0.005;
/// A line with this share to itself stands out.
const HOT_SHARE: f64 = 0.1;

/// The lines stay in their order, so that the table reads like the script.
pub fn table(lines: &[LineTime], elapsed: Duration) -> String {
    let share = |time: Duration| time.div_duration_f64(elapsed);
    let shown = Vec::from_iter(lines.iter().filter(|line| share(line.total) >= LEAST_SHARE));
    let place = |line: &LineTime| format!("{}:{}", line.source, line.number);
    let places = shown.iter().map(|line| measure_text_width(&place(line))).max().unwrap_or(0);
    let width = Term::stderr().size_checked().map_or(120, |(_, columns)| columns.into());

    let mut table = format!("\nTime by line, of {:.3} s\n", elapsed.as_secs_f64());
    table +=
        if shown.is_empty() { "No line ran long enough to be seen.\n" } else { "     own s    own  with callees\n" };
    for line in shown {
        let (own, total, code) = (share(line.own), share(line.total), line.text.replace(char::is_control, " "));
        let times = format!("{:10.3} {:5.1}% {:12.1}%", line.own.as_secs_f64(), 100.0 * own, 100.0 * total);
        let row = format!("{times}  {:places$}  {}", place(line), code.trim_end());
        let row = style(truncate_str(&row, width, "…")).for_stderr();
        table += &format!("{}\n", if own >= HOT_SHARE { row.bold() } else { row });
    }
    table
}
