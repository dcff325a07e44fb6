//! Prints each public item in some files of rustdoc's JSON. `.ci/release.sh` compares two such lists.

use std::{env, error::Error};

/// The auto traits that are unstable, or that no program of ours or our users' names.
const IGNORED: [&str; 4] = ["marker::Freeze", "Unpin for", "UnwindSafe for", "StructuralPartialEq"];

fn main() -> Result<(), Box<dyn Error>> {
    for path in env::args().skip(1) {
        let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
        let lines = api.items().map(ToString::to_string);
        for line in lines.filter(|line| !IGNORED.iter().any(|name| line.contains(name))) {
            println!("{line}");
        }
    }
    Ok(())
}
