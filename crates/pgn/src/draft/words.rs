//! The words of a game's movetext: numbers, moves, glyphs and the result.

use std::mem;

use bitply_core::Position;
use bitply_text::excerpt;

use super::{Draft, LastToken, Section};
use crate::{
    Element,
    cursor::Cursor,
    error::Fault,
    latin_1::decode,
    result::Score,
    warning::Flaw,
    word::{self, Word},
};

impl Draft<'_> {
    #[inline(always)]
    pub(super) fn take_word(&mut self, bytes: &[u8], line: u64) -> Result<(), Fault> {
        self.last_word_line = line;
        if word::is_number(bytes) {
            self.last_token =
                if bytes == b"1." { LastToken::FirstMoveNumber } else { LastToken::MoveNumber };
            return Ok(());
        }
        let is_numbered = matches!(
            mem::replace(&mut self.last_token, LastToken::Other),
            LastToken::MoveNumber | LastToken::FirstMoveNumber
        );
        if word::is_plain_move(bytes)
            && self.settings.letters.is_none()
            && let Ok(mv) = self.movetext.cursor.position().parse_move_bytes(bytes)
        {
            return self.movetext.push_legal(Element::Move(mv));
        }
        self.take_unusual_word(bytes, is_numbered, line)
    }

    #[inline(never)]
    fn take_unusual_word(
        &mut self,
        bytes: &[u8],
        is_numbered: bool,
        line: u64,
    ) -> Result<(), Fault> {
        let utf8 = self.decode_and_warn(bytes, line);
        let mut text = decode(&utf8);
        // Only a result, such as `1 - 0`, has spaces in it.
        if text.contains(char::is_whitespace) {
            text = text.replace(char::is_whitespace, "").into();
        }
        if let Some(score) = Score::read(&text).filter(|_| !Score::is_like_castling(&text)) {
            return self.take_result(score, &text);
        }
        for mut rest in text.split(',') {
            while !rest.is_empty() {
                if self.section == Section::AfterResult {
                    return Err(Fault::Word(excerpt(&text)));
                }
                rest = self.take_first_part(rest, is_numbered)?;
            }
        }
        Ok(())
    }

    /// Takes the first move of a word, with its glyphs, and returns the rest. `e4!c5` leaves `c5`.
    fn take_first_part<'t>(&mut self, text: &'t str, is_numbered: bool) -> Result<&'t str, Fault> {
        let word = Word::read_first(text, &self.movetext.cursor, self.settings.letters.as_ref());
        if self.matches_result_tag(text) {
            match &word {
                Ok((Word { mv, nags, .. }, "")) if usize::from(mv.is_some()) + nags.len() == 1 => {
                    self.last_token =
                        if is_numbered { LastToken::Other } else { LastToken::PossibleResult };
                }
                _ => {
                    self.take_result_of_tag();
                    return Ok("");
                }
            }
        }
        let (word, rest) = word?;
        let nags = word.nags.into_iter().map(Element::Nag);
        for element in word.mv.map(Element::Move).into_iter().chain(nags) {
            self.movetext.push_legal(element)?;
        }
        if let Some((score, text)) = word.result {
            self.take_result(score, &text)?;
        }
        Ok(rest)
    }

    /// Whether a word of the main line equals the `Result` tag. Only a word with `-` or `:` can be a result.
    fn matches_result_tag(&self, text: &str) -> bool {
        let text = word::with_plain_dashes(text.trim_end_matches('.'));
        let is_tag = |tag: &str| word::with_plain_dashes(&tag.replace(' ', "")) == text;
        self.depth() == 0
            && text.contains(['-', ':'])
            && self.record.tag("Result").is_some_and(is_tag)
    }

    fn take_result(&mut self, score: Score, text: &str) -> Result<(), Fault> {
        if self.depth() > 0 {
            return self.movetext.push_legal(Element::Comment(text));
        }
        self.record.result = score.result();
        self.section = Section::AfterResult;
        match self.record.tag("Result") {
            Some(tag) if tag == text => {}
            Some(tag) if Score::read(tag).is_some_and(|tagged| !tagged.agrees_with(score)) => {
                self.warn(
                    Flaw::TagContradicts(text.into(), excerpt(tag).trim_matches('"').into()),
                    self.last_word_line,
                );
            }
            _ if score.is_irregular() => self.record.tags.put("Result", text),
            _ => {}
        }
        Ok(())
    }

    /// The file has ended before the game's result. If the `Result` tag has one, moves may be lost.
    pub(super) fn warn_if_cut_short(&mut self) {
        let tag =
            self.record.tag("Result").filter(|tag| Score::read(tag).is_some_and(Score::is_final));
        if let Some(tag) = tag {
            self.warn(Flaw::CutShort(excerpt(tag).trim_matches('"').into()), self.last_line());
        }
    }

    pub(super) fn take_result_of_tag(&mut self) {
        self.record.take_result_of_tag();
        self.section = Section::AfterResult;
    }

    /// Whether this word starts a new game that has no tags, as the second `1.` does in `1. e4 e5 1. d4`.
    #[inline(always)]
    pub(crate) fn is_ended_by_word(&self, bytes: &[u8]) -> bool {
        (self.last_token == LastToken::FirstMoveNumber || word::is_first_number(bytes))
            && self.is_first_move(bytes)
    }

    #[inline(never)]
    fn is_first_move(&self, bytes: &[u8]) -> bool {
        let start = &self.start;
        let end = self.movetext.cursor.main_line_end();
        // After a FEN with Black to move, people often write `1... e5 1. Nf3` or `e5 1. Nf3`. That `1.`
        // does not start a new game.
        let has_begun = end.fullmove_number()
            > start.fullmove_number()
                + u32::from(start.turn() != end.turn() && self.fen_line.is_some())
            || end.turn() != start.turn() && self.fen_line.is_none();
        let is_move = || {
            let first = decode(bytes);
            let first = first.split(',').next().unwrap_or("");
            let word = Word::read_first(
                first,
                &Cursor::new(Position::startpos()),
                self.settings.letters.as_ref(),
            );
            word.is_ok_and(|(word, _)| word.mv.is_some_and(|mv| !mv.is_null()))
        };
        has_begun && self.depth() == 0 && is_move()
    }
}
