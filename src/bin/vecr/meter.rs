//! The progress bar of a long task, drawn on standard error while the script itself is silent.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use vecr::{Progress, Task};

/// How long a task runs, and the terminal is left alone, before a bar appears.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Meter {
    progress: Progress,
    /// With the start of the task that it shows.
    bar: Option<(ProgressBar, Instant)>,
    /// Writers only clear this, so that they need not read the clock.
    quiet_since: Option<Instant>,
}

impl Meter {
    pub fn new(progress: Progress) -> Meter {
        Meter { progress, bar: None, quiet_since: None }
    }

    /// Leaves the terminal to another writer.
    pub fn give_way(&mut self) {
        self.quiet_since = None;
        self.erase();
    }

    fn erase(&mut self) {
        if let Some((bar, _)) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Draws, moves or erases the bar. The cursor's line must hold nothing else.
    pub fn update(&mut self) {
        let is_quiet = self.quiet_since.get_or_insert_with(Instant::now).elapsed() >= PATIENCE;
        let task = self.progress.task().filter(|task| is_quiet && task.started.elapsed() >= PATIENCE);
        if self.bar.as_ref().map(|(_, started)| *started) != task.as_ref().map(|task| task.started) {
            self.erase();
        }
        if let Some(task) = task {
            let (bar, _) = self.bar.get_or_insert_with(|| (bar_for(&task), task.started));
            bar.set_position(task.done);
        }
    }
}

fn bar_for(task: &Task) -> ProgressBar {
    let template = match (task.total, task.counts_bytes) {
        (None, _) => "{msg}: {human_pos} turns in {elapsed}",
        (Some(_), false) => "{msg} {wide_bar:.cyan} {human_pos}/{human_len}, {left} left",
        (Some(_), true) => "{msg} {wide_bar:.cyan} {bytes}/{total_bytes}, {left} left",
    };
    // indicatif's own estimate would only know of the time since the bar appeared.
    let left = |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let seconds = state.elapsed().as_secs_f64() * (state.len().unwrap_or(0) as f64 / state.pos() as f64 - 1.0);
        match Duration::try_from_secs_f64(seconds) {
            Ok(left) => write!(out, "{:#}", indicatif::HumanDuration(left)).ok(),
            Err(_) => out.write_str("?").ok(),
        };
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid").with_key("left", left);
    let bar = task.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style.progress_chars("━╸ ")).with_message(task.label.clone()).with_elapsed(task.started.elapsed())
}
