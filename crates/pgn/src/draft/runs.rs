//! Taking many [usual](crate::usual) tokens in one go.

use super::{Draft, LastToken, Section};
use crate::{
    glyph,
    usual::{self, Usual},
    word,
};

impl Draft<'_> {
    /// Takes the usual tokens at the start of a text, which is on `line`. Returns their length, and the
    /// line on which they end.
    #[inline(always)]
    pub(crate) fn take_run(&mut self, text: &[u8], line: u64) -> (usize, u64) {
        match self.section {
            Section::Tags if self.last_tag_line == line => self.take_tags(text),
            Section::Moves
                if self.skipped_depth == 0
                    && self.settings.letters.is_none()
                    && self.last_token != LastToken::FirstMoveNumber =>
            {
                self.take_moves(text, line)
            }
            _ => (0, line),
        }
    }

    #[inline(never)]
    fn take_tags(&mut self, text: &[u8]) -> (usize, u64) {
        let mut rest = text;
        while let Some((name, value, length)) = usual::tag(rest) {
            self.add_tag(name, value, self.last_tag_line + 1);
            rest = &rest[length..];
        }
        (text.len() - rest.len(), self.last_tag_line)
    }

    #[inline(never)]
    fn take_moves(&mut self, text: &[u8], mut line: u64) -> (usize, u64) {
        let mut rest = text;
        while let Some((token, length)) = usual::token(rest) {
            let own_line = line + u64::from(rest[0] == b'\n');
            match token {
                Usual::Comment(comment) => self.movetext.add_utf8_comment(comment),
                Usual::Number => {
                    (self.last_token, self.last_word_line) = (LastToken::MoveNumber, own_line)
                }
                Usual::Word(word) => {
                    let (word, nag) = glyph::split_move_mark(word);
                    let position = self.movetext.cursor.position();
                    let plain = Some(word).filter(|word| word::is_plain_move(word));
                    let Some(Ok(mv)) = plain.map(|word| position.parse_move_bytes(word)) else {
                        break;
                    };
                    self.movetext.add_legal_move(mv);
                    nag.into_iter().for_each(|nag| self.movetext.add_nag(nag));
                    (self.last_token, self.last_word_line) = (LastToken::Other, own_line);
                }
            }
            line = own_line;
            rest = &rest[length..];
        }
        (text.len() - rest.len(), line)
    }
}
