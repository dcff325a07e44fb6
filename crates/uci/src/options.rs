//! An option that an engine declares, and the command that sets it.

/// A button takes no value.
pub fn set_option(name: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("setoption name {name} value {value}"),
        None => format!("setoption name {name}"),
    }
}

#[derive(Clone)]
pub(crate) struct Declared {
    pub(crate) name: String,
    kind: String,
    /// All that follows the type, such as ` default 16 min 1 max 1024`.
    details: String,
}

impl Declared {
    pub(crate) fn read(line: &str) -> Option<Declared> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        let (kind, details) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
        Some(Declared { name: name.into(), kind: kind.into(), details: details.into() })
    }

    /// The word after `default`, `min` or `max`.
    pub(crate) fn word_after(&self, key: &str) -> Option<&str> {
        self.details.split(' ').skip_while(|&word| word != key).nth(1)
    }

    fn choices(&self) -> impl Iterator<Item = &str> {
        self.details.split(" var ").skip(1).filter_map(|choice| choice.split(" default ").next())
    }

    /// One of a combo's values, in the engine's own spelling.
    pub(crate) fn choice(&self, wanted: &str) -> Option<&str> {
        self.choices().find(|choice| choice.eq_ignore_ascii_case(wanted))
    }

    /// An engine ignores a bad value in silence, so each is checked. The error is what it takes instead.
    pub(crate) fn command(&self, value: Option<&str>) -> Result<String, String> {
        let breaks_line =
            |symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}');
        let value = match (&*self.kind, value) {
            ("button", _) => return Ok(set_option(&self.name, None)),
            (_, None) => return Err("a value".into()),
            (_, Some(text)) if text.contains(breaks_line) => {
                return Err("one line of text with no control characters".into());
            }
            ("check", Some(text)) => ["true", "false"]
                .into_iter()
                .find(|word| word.eq_ignore_ascii_case(text))
                .ok_or("true or false")?,
            ("combo", Some(text)) => self
                .choice(text)
                .ok_or_else(|| format!("one of {}", Vec::from_iter(self.choices()).join(", ")))?,
            ("spin", Some(text)) => {
                let number: i128 = text.parse().map_err(|_| "a whole number")?;
                match ["min", "max"].map(|key| self.word_after(key)?.parse().ok()) {
                    [Some(low), Some(high)] if !(low..=high).contains(&number) => {
                        return Err(format!("a number from {low} to {high}"));
                    }
                    _ => text,
                }
            }
            (_, Some(text)) => text,
        };
        Ok(set_option(&self.name, Some(value)))
    }
}
