//! Dates as the standard has them: `YYYY.MM.DD`, with `?` for each digit that is not known.

/// The date in the standard's form, if the text is a real date with only one reading. `2024-1-5`,
/// `20240105` and `31/12/2024` have one, but `01/02/2024` has two.
pub(super) fn exact(text: &str) -> Option<String> {
    let text = text.trim();
    let parts: Vec<_> = text.split(['.', '-', '/']).map(str::trim).collect();
    if !parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?')) {
        return None;
    }
    match parts[..] {
        _ if parts.iter().all(|part| is_unknown(part)) => Some("????.??.??".into()),
        [all] if all.len() == 8 => checked(&all[..4], &all[4..6], &all[6..]),
        [year] => checked(year, "", ""),
        [year, month] if year.len() == 4 => checked(year, month, ""),
        [month, year] => checked(year, month, ""),
        [year, month, day] if year.len() == 4 => checked(year, month, day),
        [one, other, year] => match (checked(year, one, other), checked(year, other, one)) {
            (Some(date), Some(swapped)) => (date == swapped).then_some(date),
            (date, swapped) => date.or(swapped),
        },
        _ => None,
    }
}

/// What is certain of a text that is no exact date: the date before a time, or else a year.
pub(super) fn certain_part(text: &str) -> String {
    let before_time = text.trim().split_once([' ', 'T']).filter(|(_, time)| time.contains(':'));
    before_time.and_then(|(date, _)| exact(date)).unwrap_or_else(|| {
        let numbers = text.split(|symbol: char| !symbol.is_ascii_digit());
        match numbers.filter(|number| number.len() == 4).collect::<Vec<_>>()[..] {
            [year] => format!("{year}.??.??"),
            _ => "????.??.??".into(),
        }
    })
}

/// Some programs write zeros for a month or a day that is not known.
fn is_unknown(part: &str) -> bool {
    part.bytes().all(|byte| byte == b'?') || part.bytes().all(|byte| byte == b'0')
}

/// `None` if the calendar has no such day.
fn checked(year: &str, month: &str, day: &str) -> Option<String> {
    let is_common_year =
        |year: u32| !year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
    let days = match month.parse() {
        Ok(2_u32) if year.parse().is_ok_and(is_common_year) => 28,
        Ok(2) => 29,
        Ok(4 | 6 | 9 | 11) => 30,
        _ => 31,
    };
    let field = |part: &str, most: u32| {
        if is_unknown(part) {
            return Some("??".into());
        }
        let least: u32 = part.replace('?', "0").parse().ok()?;
        (part.len() <= 2 && least <= most).then(|| format!("{part:0>2}"))
    };
    (year.len() == 4).then_some(format!("{year}.{}.{}", field(month, 12)?, field(day, days)?))
}
