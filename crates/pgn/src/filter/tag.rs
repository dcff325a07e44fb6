//! One test of a tag, such as `WhiteElo>=2500`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::{
    Record,
    tags::{is_name_byte, is_rating},
};

/// Each operator, and how a tag may compare with the value. `~` is not an order. Longer ones come first.
const OPERATORS: [(&str, &[Ordering]); 8] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
    ("=", &[Equal]),
    ("~", &[]),
];
const SIGNS: [char; 5] = ['<', '>', '=', '!', '~'];

#[derive(Clone, Debug)]
pub(super) struct TagTest {
    name: String,
    orders: &'static [Ordering],
    value: String,
    number: Option<f64>,
    /// The year, and the month and the day if they are given.
    date: Option<Vec<u32>>,
}

impl TagTest {
    pub(super) fn read(text: &str) -> Result<TagTest, String> {
        let (name, rest) = text.split_at(text.find(SIGNS).unwrap_or(text.len()));
        let split = |&(sign, orders)| Some((orders, rest.strip_prefix(sign)?.trim()));
        let (orders, value) = OPERATORS
            .iter()
            .find_map(split)
            .filter(|(_, value)| !value.starts_with(SIGNS))
            .ok_or("it needs one of =, !=, <, <=, >, >= and ~, as in WhiteElo>=2500")?;
        let name = name.trim();
        if name.is_empty() || !name.bytes().all(is_name_byte) {
            return Err("it must start with a tag's name, as in WhiteElo>=2500".into());
        }
        let date =
            date_fields(value).and_then(|fields| fields.map(|field| field.parse().ok()).collect());
        let test =
            TagTest { name: name.into(), orders, value: value.into(), number: number(value), date };
        let wanted = match test.is_ordered() {
            true if value.is_empty() => "a value",
            true if is_rating(name) && test.number.is_none() => "a number",
            true if name.to_ascii_lowercase().ends_with("date") && test.date.is_none() => {
                "a date such as 2024.01.31"
            }
            _ => return Ok(test),
        };
        Err(format!("{name} must be compared with {wanted}"))
    }

    pub(super) fn passes(&self, record: &Record) -> bool {
        match record.tag(&self.name) {
            Some(tag) if self.orders.is_empty() => tag.contains(&self.value),
            Some(tag) => self.compare(tag.trim()).is_some_and(|order| self.orders.contains(&order)),
            None => false,
        }
    }

    /// Whether the operator has a `<` or a `>`.
    fn is_ordered(&self) -> bool {
        self.orders.contains(&Less) != self.orders.contains(&Greater)
    }

    /// `None` if the tag does not tell, as a rating of `?` does not.
    fn compare(&self, tag: &str) -> Option<Ordering> {
        let own_date = || date_fields(tag).filter(|fields| fields.clone().count() == 3);
        if let Some((date, fields)) = self.date.as_ref().and_then(|date| Some((date, own_date()?)))
        {
            // `2021.??.??` is after 2020.06.01, although its month is not known.
            let mut orders =
                fields.zip(date).map(|(own, given)| Some(own.parse::<u32>().ok()?.cmp(given)));
            return orders.find(|&order| order != Some(Equal)).unwrap_or(Some(Equal));
        }
        if let Some((given, own)) = self.number.and_then(|given| Some((given, number(tag)?))) {
            return own.partial_cmp(&given);
        }
        let has_value = self.number.is_some() || self.date.is_some();
        (!(self.is_ordered() && (has_value || tag == "?"))).then(|| tag.cmp(&self.value))
    }
}

fn number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'+' | b'-'));
    text.parse().ok().filter(|_| is_plain)
}

/// The fields of a text such as `2024.01.31`, `2024-01` or `2024.??.??`.
fn date_fields(text: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    let fields = text.split(['.', '-', '/']);
    let is_field = |(index, field): (usize, &str)| {
        let lengths = if index == 0 { 4..=4 } else { 1..=2 };
        index < 3
            && lengths.contains(&field.len())
            && field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?')
    };
    fields.clone().enumerate().all(is_field).then_some(fields)
}
