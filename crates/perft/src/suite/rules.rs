//! The variant and the Chess960 flag that a row names for itself.

use bitply_core::{Ruleset, Variant, epd};
use bitply_text::excerpt;

use super::count::unquoted;

/// What data tools write for an empty cell.
pub(super) const NO_VALUE: [&str; 7] = ["", "-", "na", "n/a", "nan", "none", "null"];

/// A column, a field of JSON, an operation of EPD or a line of a block that names rules.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Variant,
    Chess960,
}

impl Field {
    pub(super) fn named(name: &str) -> Option<Field> {
        let name: String = name.to_lowercase().matches(char::is_alphanumeric).collect();
        match &*name {
            "variant" | "ucivariant" => Some(Field::Variant),
            "chess960" | "ischess960" | "ucichess960" => Some(Field::Chess960),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct OwnRules {
    variant: Option<Variant>,
    chess960: bool,
}

impl OwnRules {
    pub(super) fn take(&mut self, field: Field, value: &str) -> Result<(), String> {
        let value = unquoted(value).trim();
        match (field, &*value.to_lowercase()) {
            (_, word) if NO_VALUE.contains(&word) => {}
            (Field::Chess960, "false" | "0" | "0.0" | "no" | "n") => {}
            (Field::Chess960, "true" | "1" | "1.0" | "yes" | "y")
            | (Field::Variant, "chess960") => self.chess960 = true,
            (Field::Chess960, _) => {
                return Err(format!("chess960 must be true or false, not {}", excerpt(value)));
            }
            (Field::Variant, _) => {
                let unknown = |cause| format!("unknown variant {}: {cause}", excerpt(value));
                self.variant = Some(value.parse().map_err(unknown)?);
            }
        }
        Ok(())
    }

    /// Takes a text such as `variant atomic`, `chess960 true` or `chess960`. The result is false for any other.
    pub(super) fn take_words(&mut self, text: &str) -> Result<bool, String> {
        let (name, value) = text.split_once([' ', '\t', '=', ':']).unwrap_or((text, "true"));
        Field::named(name).map_or(Ok(false), |field| self.take(field, value).map(|()| true))
    }

    pub(super) fn or(self, other: OwnRules) -> OwnRules {
        OwnRules {
            variant: self.variant.or(other.variant),
            chess960: self.chess960 || other.chess960,
        }
    }

    /// These rules, and the suite's for what they leave unsaid.
    pub(super) fn over(self, suite: Ruleset) -> Ruleset {
        Ruleset::new(self.variant.unwrap_or(suite.variant()), self.chess960 || suite.is_chess960())
    }
}

/// The rules that a line of EPD names with `variant` and `chess960`, and the suite's for what it leaves unsaid.
///
/// # Errors
/// The variant is unknown, or the flag is neither true nor false.
pub fn ruleset_of_epd(line: &str, suite: Ruleset) -> Result<Ruleset, String> {
    OwnRules::of_epd(line).map(|own| own.over(suite))
}

impl OwnRules {
    pub(super) fn of_epd(line: &str) -> Result<OwnRules, String> {
        let mut rules = OwnRules::default();
        for operation in epd::operations(epd::split_fen(line).1, ';') {
            rules.take_words(operation.text())?;
        }
        Ok(rules)
    }
}
