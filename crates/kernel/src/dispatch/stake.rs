//! How much time `auto` may risk on a device.
//!
//! Opening OpenCL, building a kernel and uploading a vector all lose time now, and repay it only if the script goes on
//! to loop. Nothing tells in advance whether it will, so they are paid from a stake: a fifth of the time that large
//! plans have taken on the CPU, plus what the device has won, less what it has lost. A short script never affords to
//! open OpenCL, a long loop soon moves to the device, and a script that never repays loses about that fifth.

/// The part of the CPU's time that may be risked.
const SHARE: f64 = 0.2;

/// Seconds that can be saved up, lest one profitable loop pay for a long run of losses.
const CEILING: f64 = 2.0;

/// An account in seconds.
#[derive(Debug, Default)]
pub(super) struct Stake {
    balance: f64,
    /// What is being saved up for. Without it, a loop's cheap statement would spend all that its dear one waits for.
    goal: Option<f64>,
}

impl Stake {
    pub fn covers(&self, outlay: f64) -> bool {
        self.balance >= outlay
    }

    /// Whether to take a step that is expected to lose `loss` seconds, or to gain if that is negative.
    pub fn affords(&mut self, loss: f64) -> bool {
        if self.goal.is_some_and(|goal| self.balance >= goal) {
            self.goal = None;
        }
        let affordable = loss <= 0.0 && self.balance >= 0.0 || self.goal.is_none() && loss <= self.balance;
        if !affordable {
            self.goal = Some((2.0 * loss).min(CEILING).max(self.goal.unwrap_or(0.0)));
        }
        affordable
    }

    /// Records that the CPU took `seconds` over a plan that a device might do faster.
    pub fn earn(&mut self, seconds: f64) {
        self.settle(SHARE * seconds);
    }

    /// Records what using the device really gained, or lost if negative.
    pub fn settle(&mut self, gain: f64) {
        self.balance = (self.balance + gain).min(CEILING);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CPU: f64 = 0.004;
    const KERNEL: f64 = 0.0002;
    const TRANSFER: f64 = 0.01;
    const BUILD: f64 = 0.2;

    /// The time of a loop whose statements each update one vector, as a multiple of its time on the CPU.
    fn relative_time(turns: usize, statements: usize, host_writes_each_turn: bool) -> f64 {
        let (mut stake, mut built, mut on_device, mut total) = (Stake::default(), vec![false; statements], false, 0.0);
        for statement in (0..turns).flat_map(|_| 0..statements) {
            let device = KERNEL + if built[statement] { 0.0 } else { BUILD } + if on_device { 0.0 } else { TRANSFER };
            let chosen = stake.affords(device - CPU);
            let read_back = if chosen { host_writes_each_turn && statement + 1 == statements } else { on_device };
            let time = if chosen { device } else { CPU } + if read_back { TRANSFER } else { 0.0 };
            stake.settle(CPU - time);
            stake.earn(if chosen { 0.0 } else { CPU });
            built[statement] |= chosen;
            on_device = chosen && !read_back;
            total += time;
        }
        total / (CPU * (turns * statements) as f64)
    }

    #[test]
    fn a_short_loop_stays_on_the_cpu() {
        assert!((relative_time(100, 1, false) - 1.0).abs() < 1e-9);
    }

    #[test]
    fn a_long_loop_repays_its_builds_and_its_upload() {
        for statements in 1..=5 {
            assert!(relative_time(10_000, statements, false) < 0.2, "{statements} statements");
        }
    }

    #[test]
    fn no_loop_loses_more_than_the_share() {
        for (turns, statements) in [300, 600, 1000, 10_000].into_iter().flat_map(|turns| [(turns, 1), (turns, 3)]) {
            for host_writes in [false, true] {
                assert!(relative_time(turns, statements, host_writes) < 1.01 + SHARE, "{turns} x {statements}");
            }
        }
    }
}
