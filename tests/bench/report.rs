use crate::figure::rounded;
use crate::machine::Machine;

/// Prints each trial's table as it comes, and all of the targets at the end.
pub(crate) struct Report {
    targets: Vec<Target>,
}

/// One measured value, held to a multiple of another from the same run.
pub(crate) struct Target {
    pub(crate) what: String,
    pub(crate) measured: f64,
    pub(crate) against: f64,
    pub(crate) at_most: f64,
}

/// A wait that is shorter than this is lost in a shared machine's noise, and is a third of a frame.
const UNNOTICED_MS: f64 = 5.0;

impl Report {
    pub(crate) fn new(machine: &Machine) -> Self {
        println!("{machine}");
        Self { targets: Vec::new() }
    }

    pub(crate) fn table(&self, title: &str, columns: &[&str], rows: &[Vec<String>]) {
        println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
        rows.iter().for_each(|row| println!("| {} |", row.join(" | ")));
    }

    pub(crate) fn hold_to(&mut self, target: Target) {
        self.targets.push(target);
    }

    /// Prints the targets, and says how many were missed.
    pub(crate) fn finish(self) -> usize {
        let rows: Vec<_> = self.targets.iter().map(Target::row).collect();
        self.table("Targets", &["Target", "Parlor", "Against", "Ratio", "At most", ""], &rows);
        self.targets.iter().filter(|target| !target.is_met()).count()
    }
}

impl Target {
    /// A wait in milliseconds, held to a multiple of another, but never to less than anyone could notice.
    pub(crate) fn for_a_wait(what: String, measured: f64, against: f64, times: f64) -> Self {
        let what = format!("{what}, or {UNNOTICED_MS} ms if that is more");
        Self { what, measured, against: (against * times).max(UNNOTICED_MS), at_most: 1.0 }
    }

    fn is_met(&self) -> bool {
        self.measured / self.against <= self.at_most
    }

    fn row(&self) -> Vec<String> {
        let numbers = [self.measured, self.against, self.measured / self.against, self.at_most];
        let verdict = if self.is_met() { "met" } else { "**missed**" };
        [self.what.clone()]
            .into_iter()
            .chain(numbers.map(rounded))
            .chain([verdict.into()])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_in_a_short_wait_is_no_miss_and_a_stall_is() {
        let is_met =
            |(with, without)| Target::for_a_wait(String::new(), with, without, 2.0).is_met();
        let waits = [(2.2, 0.4), (12.0, 0.4), (12.0, 8.0), (17.0, 8.0), (f64::NAN, 0.4)];
        assert_eq!(waits.map(is_met), [true, false, true, false, false]);
    }

    #[test]
    fn a_target_is_missed_past_its_limit_or_with_nothing_measured() {
        let target =
            |measured| Target { what: "CPU".into(), measured, against: 10.0, at_most: 1.5 };
        assert_eq!(target(15.0).row(), ["CPU", "15.0", "10.0", "1.50", "1.50", "met"]);
        assert_eq!(Report { targets: [15.0, 15.1, f64::NAN].map(target).into() }.finish(), 2);
    }
}
