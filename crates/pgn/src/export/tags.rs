//! The tag section of the export format.

use std::collections::BTreeMap;

use super::date;
use crate::{
    Record,
    tags::{self, ROSTER},
};

/// The tags whose values the standard defines as dates.
const DATES: [&str; 3] = ["Date", "EventDate", "UTCDate"];

/// The Seven Tag Roster, and then the other tags by name.
pub(super) fn standard(record: &Record) -> Vec<(String, String)> {
    let mut section = Section::default();
    for (name, unknown) in ROSTER {
        let value = record.tag(name).filter(|value| !value.trim().is_empty());
        section.add(name, value.unwrap_or(unknown));
    }
    section.tags.insert("Result".into(), record.result().to_string());
    tags::describing(record.start()).for_each(|(name, value)| section.add(name, &value));

    let is_in_roster =
        |name: &str| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
    let others = record
        .distinct_tags()
        .filter(|&(name, _)| !tags::describes_start(name) && !is_in_roster(name));
    // The names that need no repair go first, so that a repaired one never displaces them.
    let (sound, unsound): (Vec<_>, Vec<_>) =
        others.partition(|&(name, _)| standard_name(name) == name);
    for (name, value) in sound.into_iter().chain(unsound) {
        section.add(&standard_name(name), value);
    }
    for name in DATES {
        section.repair_date(name);
    }

    let roster = ROSTER.map(|(name, _)| section.tags.remove_entry(name));
    roster.into_iter().flatten().chain(section.tags).collect()
}

#[derive(Default)]
struct Section {
    tags: BTreeMap<String, String>,
    clashes: usize,
}

impl Section {
    /// A name that is taken gets a number, as in `Time_control_2`.
    fn add(&mut self, name: &str, value: &str) {
        let mut free = name.to_owned();
        while self.tags.contains_key(&free) {
            self.clashes += 1;
            free = format!("{name}_{}", self.clashes + 1);
        }
        self.tags.insert(free, value.replace(char::is_control, " "));
    }

    fn repair_date(&mut self, name: &str) {
        let Some(value) = self.tags.get_mut(name) else { return };
        let exact = date::exact(value);
        let is_exact = exact.is_some();
        let repaired = exact.unwrap_or_else(|| date::certain_part(value));
        let original = std::mem::replace(value, repaired);
        if !is_exact {
            self.add(&format!("Original{name}"), &original);
        }
    }
}

/// A name has only letters, digits and underscores, and starts with a capital.
fn standard_name(name: &str) -> String {
    let mut name = name.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "_");
    if !name.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) {
        name.insert(0, 'X');
    }
    name[..1].make_ascii_uppercase();
    name
}
