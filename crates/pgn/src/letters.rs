//! The letters that another language has for the pieces.

use bitply_text::excerpt;

use crate::error::Fault;

const ENGLISH: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

/// In the order of [`ENGLISH`]. One may be longer than a letter, as the Russian `Кр` is.
#[derive(Clone)]
pub(crate) struct Letters([String; 5]);

impl Letters {
    pub(crate) fn read(text: &str) -> Result<Letters, Fault> {
        let refusal = || Fault::Letters(excerpt(text));
        let text =
            if text.contains(char::is_uppercase) { text.into() } else { text.to_uppercase() };
        let mut names: Vec<String> = Vec::new();
        for symbol in text.chars() {
            match names.last_mut() {
                _ if !symbol.is_alphabetic() || symbol == 'O' => return Err(refusal()),
                Some(name) if symbol.is_lowercase() => name.push(symbol),
                _ => names.push(symbol.into()),
            }
        }
        let is_repeated = |(index, name)| names[..index].contains(name);
        if names.iter().enumerate().any(is_repeated) {
            return Err(refusal());
        }
        names.try_into().map(Letters).map_err(|_| refusal())
    }

    /// A move in English, or the English letter in it that cannot be trusted.
    pub(crate) fn translate(&self, text: &str) -> Result<String, char> {
        let (step, promotion) = text.split_at(
            text.rfind(|symbol: char| symbol.is_ascii_digit()).map_or(text.len(), |rank| rank + 1),
        );
        let (sign, promotion) = promotion
            .split_at(promotion.len() - promotion.trim_start_matches(['=', '(', '/']).len());
        // UCI is the same in every language.
        let promotion = if matches!(promotion, "q" | "r" | "b" | "n" | "k") && is_coordinates(step)
        {
            promotion.into()
        } else {
            let mut symbols = promotion.chars();
            self.translate_start(
                &symbols
                    .next()
                    .into_iter()
                    .flat_map(char::to_uppercase)
                    .chain(symbols)
                    .collect::<String>(),
            )?
        };
        let step = if is_coordinates(step) { step.into() } else { self.translate_start(step)? };
        Ok(format!("{step}{sign}{promotion}"))
    }

    fn translate_start(&self, text: &str) -> Result<String, char> {
        let pairs = self.0.iter().zip(ENGLISH);
        let translated =
            pairs.clone().filter_map(|(name, english)| Some((text.strip_prefix(name)?, english)));
        if let Some((rest, english)) = translated.min_by_key(|(rest, _)| rest.len()) {
            return Ok(format!("{english}{rest}"));
        }
        // English games may be mixed in, unless the languages disagree on a letter, as on R in French.
        let disagrees = |(name, english): (&String, char)| {
            ENGLISH.iter().any(|&other| other != english && name.chars().eq([other]))
        };
        match text.chars().next() {
            Some(letter) if ENGLISH.contains(&letter) && pairs.clone().any(disagrees) => {
                Err(letter)
            }
            _ => Ok(text.into()),
        }
    }

    /// A capital that stands where a move has a piece, and is none of ours.
    pub(crate) fn foreign_in(text: &str) -> Option<char> {
        let has_square = text
            .as_bytes()
            .windows(2)
            .any(|pair| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']));
        let first = text
            .chars()
            .next()
            .filter(|_| text.len() > 2 && !is_coordinates(text) && !text.starts_with("P@"));
        let last = text.trim_end_matches(')').chars().next_back();
        let is_foreign = |letter: &char| letter.is_uppercase() && !ENGLISH.contains(letter);
        first.into_iter().chain(last).find(is_foreign).filter(|_| has_square)
    }
}

/// `e2e4`, `E2E4` or `E2-E4`, but not the German `D2e4`.
fn is_coordinates(text: &str) -> bool {
    match *text.as_bytes() {
        [from, b'1'..=b'8', to, b'1'..=b'8'] | [from, b'1'..=b'8', _, to, b'1'..=b'8'] => {
            [b'a'..=b'h', b'A'..=b'H']
                .iter()
                .any(|files| files.contains(&from) && files.contains(&to))
        }
        _ => false,
    }
}
