//! The standard's export format, for programs that accept nothing else.

use std::{collections::VecDeque, fmt, iter};

use crate::{Element, Record, result::Score, tags, write::write_tags};

impl Record {
    /// The game in the strict export format of the standard, though in UTF-8.
    ///
    /// The Seven Tag Roster is complete and first, and the other tags follow once each, sorted.
    /// Comments are wrapped, and braces within them become parentheses. An arbiter's result
    /// becomes `*` and a comment. The standard has no null move, which stays `--`.
    ///
    /// ```
    /// let record = bitply_pgn::Reader::new("1. e4 1-0".as_bytes()).next().unwrap()?;
    /// let text = record.export().to_string();
    /// assert!(text.starts_with("[Event \"?\"]\n") && text.contains("[Result \"1-0\"]"));
    /// # Ok::<(), bitply_pgn::PgnError>(())
    /// ```
    pub fn export(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let roster = tags::ROSTER.map(|(name, unknown)| {
                let value =
                    self.tag(name).filter(|value| !value.trim().is_empty()).unwrap_or(unknown);
                let value = match name {
                    "Result" => self.result().to_string(),
                    "Date" => standard_date(value),
                    _ => value.into(),
                };
                (name, value)
            });
            let start: Vec<_> = tags::describing(self.start()).collect();
            let is_written = |name: &str| {
                tags::describes_start(name)
                    || tags::ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
            };
            let mut others: Vec<_> = self.tags().filter(|(name, _)| !is_written(name)).collect();
            others.extend(start.iter().map(|(name, value)| (*name, value.as_str())));
            others.sort_by_key(|&(name, _)| name);
            others.dedup_by_key(|&mut (name, _)| name);

            let roster = roster.iter().map(|(name, value)| (*name, value.as_str()));
            write_tags(
                f,
                roster
                    .chain(others)
                    .map(|(name, value)| (name, value.replace(char::is_control, " "))),
            )?;
            self.write_movetext(f, standard(self, self.closed_elements()), true)
        })
    }
}

/// `2024-1-5` as `2024.01.05`. One that does not start with its year cannot be read for sure.
fn standard_date(date: &str) -> String {
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?');
    let parts: Vec<_> = date.trim().split(['.', '-', '/']).collect();
    let part = |index: usize| {
        parts.get(index).filter(|part| !part.trim_matches('?').is_empty()).map_or("??", |part| part)
    };
    match parts[..] {
        ["?"] => "????.??.??".into(),
        [year, ref rest @ ..]
            if year.len() == 4 && rest.len() <= 2 && parts.iter().all(|part| is_number(part)) =>
        {
            format!("{year}.{:0>2}.{:0>2}", part(1), part(2))
        }
        _ => date.into(),
    }
}

/// The elements as the standard allows them. A glyph that comes before a line's first move goes
/// after it, and a variation without moves leaves only its comments.
fn standard<'a>(
    record: &'a Record,
    mut elements: impl Iterator<Item = Element<'a>>,
) -> impl Iterator<Item = Element<'a>> {
    let mut ready = VecDeque::new();
    let mut is_before_move = true;
    let mut early_nags = Vec::new();
    let ruling =
        record.tag("Result").filter(|tag| Score::read(tag).is_some_and(Score::is_irregular));
    let standard = iter::from_fn(move || {
        // What has come since a variation opened, which is not yet known to have a move.
        let mut opening = Vec::new();
        while ready.is_empty() {
            match elements.next()? {
                Element::Nag(nag) if is_before_move => early_nags.push(Element::Nag(nag)),
                Element::VariationStart => {
                    is_before_move = true;
                    opening.push(Element::VariationStart);
                }
                Element::VariationEnd if is_before_move => {
                    is_before_move = false;
                    early_nags.clear();
                    ready.extend(opening.drain(..).skip(1));
                }
                mv @ Element::Move(_) => {
                    is_before_move = false;
                    ready.extend(opening.drain(..).chain([mv]).chain(early_nags.drain(..)));
                }
                element if opening.is_empty() => ready.push_back(element),
                element => opening.push(element),
            }
        }
        ready.pop_front()
    });
    standard.chain(ruling.map(Element::Comment))
}
