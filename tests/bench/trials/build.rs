//! What a newcomer's first `cargo run` has to compile.

use std::process::{Command, Stdio};

use crate::Failure;
use crate::contender::Launcher;
use crate::figure::rounded;
use crate::plan::Plan;
use crate::report::{Report, Target};

/// What the README's first command took in 0.2.0, on the machine in `docs/performance.md`.
const CPU_SECONDS_IN_0_2: f64 = 614.0;

pub(super) fn run(launcher: &Launcher, plan: &Plan, report: &mut Report) -> Result<(), Failure> {
    // By way of rustup, if that is there, which keeps to one toolchain whatever a crate asks for.
    let mut cargo = Command::new("cargo");
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    cargo.args(["build", "--quiet", "--locked", "--target-dir"]).arg(launcher.folder()?);
    let before = cpu_seconds_of_children()?;
    if !cargo.args(plan.first_build).stdin(Stdio::null()).status()?.success() {
        return Err("the build has failed".into());
    }
    let measured = cpu_seconds_of_children()? - before;
    report.table("A first build", &["CPU seconds"], &[vec![rounded(measured)]]);
    let what = "CPU seconds for a first build / 0.2.0's".to_owned();
    report.hold_to(Target { what, measured, against: CPU_SECONDS_IN_0_2, at_most: 0.5 });
    Ok(())
}

/// Those that have ended, in and out of the kernel. Linux counts them in hundredths.
fn cpu_seconds_of_children() -> Result<f64, Failure> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let after_the_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks = after_the_name.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
    Ok(ticks / 100.0)
}
