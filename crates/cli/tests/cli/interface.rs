use std::{env, fs, path::Path};

use crate::common::bitply;

/// The words of a help page's lines that start, after their indent, as `wanted` says.
fn names(help: &str, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let starts =
        help.lines().filter_map(|line| line.strip_prefix("  ")).filter(|line| wanted(line));
    starts.filter_map(|line| line.split_whitespace().next()).map(String::from).collect()
}

/// A released command or flag may never go. `UPDATE_API=1` rewrites the listing.
#[test]
fn commands_and_flags_match_their_listing() {
    let help = bitply(&["-h"]).out;
    let commands = help.split("\n\n").find(|section| section.starts_with("Commands:")).unwrap();
    let mut listing = String::new();
    for command in names(commands, |line| !line.starts_with("help") && !line.starts_with(' ')) {
        let flags = names(&bitply(&[&command, "-h"]).out, |line| line.starts_with("    --"));
        listing += &format!("{command} {}\n", flags.join(" "));
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands.txt");
    if env::var_os("UPDATE_API").is_some() {
        fs::write(&path, &listing).unwrap();
    }
    assert_eq!(listing, fs::read_to_string(path).unwrap());
}

#[test]
fn completions_come_from_the_binary() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = bitply(&["completions", shell]);
        assert!(run.status == 0 && run.out.contains("checkpoint"), "{shell}");
    }
}
