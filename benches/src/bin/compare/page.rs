//! The page that the tables go into.

use std::{fs, process::Command, thread};

use bitply_benches::Outcome;
use sysinfo::{CpuRefreshKind, System};

use crate::tools::{output, project};

const START: &str = "<!-- Written by `compare --write`, down to the next comment. -->\n";
const END: &str = "\n<!-- end -->";

/// The sentence that says what was measured, and on what.
pub fn machine() -> Outcome<String> {
    let mut system = System::new()?;
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().ok_or("the CPU has no name")?.brand().trim();
    // A virtual machine's brand may not tell its generation.
    let targets = output(Command::new("rustc").args(["--print", "target-cpus"]))?;
    let generation = targets.split_once("(currently ").and_then(|(_, rest)| rest.split_once(')'));
    let rust = output(Command::new("rustc").arg("--version"))?;
    Ok(format!(
        "All figures are from one run of bitply {}, built with Rust {}, on {} cores.\n\
         The CPU is {brand} (`{}`), and its best back end is `{}`.\n",
        env!("CARGO_PKG_VERSION"),
        rust.split(' ').nth(1).ok_or("rustc gave no version")?,
        thread::available_parallelism()?,
        generation.ok_or("rustc does not name the CPU")?.0,
        bitply_perft::Backend::best(),
    ))
}

/// Replaces all the measured text.
pub fn write(text: &str) -> Outcome<()> {
    let path = project().join("docs/performance.md");
    let page = fs::read_to_string(&path)?;
    let no_place = "docs/performance.md lacks the comments that stand round its figures";
    let (before, rest) = page.split_once(START).ok_or(no_place)?;
    let (_, after) = rest.split_once(END).ok_or(no_place)?;
    Ok(fs::write(path, format!("{before}{START}{text}{END}{after}"))?)
}
