//! Numbers and words for a person to read.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anstyle::{AnsiColor, Style};
use bitply_core::{Position, Variant};
use serde::Serialize;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// One line on standard error.
pub fn warn(message: &str) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{WARNING}warning:{WARNING:#} {}", printable(message));
}

/// One line on standard error, for a fault that does not stop the command.
pub fn complain(message: &str) {
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(message));
}

/// One object, on a line of its own.
pub fn json_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(object)?)
}

/// One line of a two-column summary.
pub fn field(out: &mut impl Write, label: &str, value: impl Display) -> io::Result<()> {
    writeln!(out, "{FAINT}{label:<10}{FAINT:#}{value}")
}

/// A [`field`] of many items, on as many lines as it takes.
pub fn wrapped_field(
    out: &mut impl Write,
    mut label: &str,
    items: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    wrapped(items).into_iter().try_for_each(|line| field(out, std::mem::take(&mut label), line))
}

/// Items with spaces between, in lines that fit a terminal.
pub fn wrapped(items: impl IntoIterator<Item = String>) -> Vec<String> {
    const WIDTH: usize = 70;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < WIDTH => *line += &format!(" {item}"),
            _ => lines.push(item),
        }
    }
    lines
}

pub fn fen_with_variant(position: &Position) -> String {
    match (position.variant(), position.is_chess960()) {
        (Variant::Chess, false) => position.fen().to_string(),
        (Variant::Chess, true) => format!("{} (Chess960)", position.fen()),
        (variant, false) => format!("{} ({})", position.fen(), variant.title()),
        (variant, true) => format!("{} ({}, Chess960)", position.fen(), variant.title()),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let number = number.into();
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// `1 thread`, `2 threads`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

pub fn duration(seconds: f64) -> String {
    let whole = seconds as u64;
    match whole {
        0 => format!("{:.1} ms", seconds * 1e3),
        1..60 => format!("{seconds:.2} s"),
        60..3600 => format!("{} min {} s", whole / 60, whole % 60),
        3600..172_800 => format!("{} h {} min", whole / 3600, whole / 60 % 60),
        _ => counted(whole / 86_400, "day"),
    }
}

pub fn rate(nodes: u128, seconds: f64) -> String {
    let per_second = nodes as f64 / seconds.max(1e-9);
    let units = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match units.into_iter().find(|&(size, _)| per_second >= size) {
        _ if per_second >= 1e15 => format!("{per_second:.2e} nodes/s"),
        Some((size, name)) => format!("{:.1} {name} nodes/s", per_second / size),
        None => format!("{} nodes/s", grouped(per_second as u64)),
    }
}

/// Users' text with its control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let escaped = |symbol: char| match symbol.is_control() {
        true => symbol.escape_default().to_string(),
        false => symbol.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// As [`printable`], for a command line. Line breaks and tabs are kept, so that it can be pasted.
pub fn pasteable(command: &str) -> String {
    let lines = command
        .split('\n')
        .map(|line| line.split('\t').map(printable).collect::<Vec<_>>().join("\t"));
    lines.collect::<Vec<_>>().join("\n")
}
