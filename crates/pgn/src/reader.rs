//! Telling the games of a stream apart.

use std::{fmt, io::Read, iter::FusedIterator};

use bitply_core::Position;
use bitply_text::decode;

use crate::{
    GameResult, PgnError, Record,
    draft::{Draft, Section},
    error::Fault,
    lexer::{Lexer, MAX_GAME_BYTES},
    token::Kind,
};

/// Reads the games of a stream one by one, in constant memory. It does its own buffering.
///
/// A bad game gives an error with its line, and the next game is still read. The text may be
/// UTF-8, UTF-16 or Latin-1, with any line ends. A game may have 16 MiB, and variations 256 deep.
///
/// ```
/// let games: Vec<_> = bitply_pgn::Reader::new("1. e5 *\n1. e4 *".as_bytes()).collect();
/// assert_eq!(games[0].as_ref().unwrap_err().line(), Some(1));
/// assert!(games[1].is_ok());
/// ```
pub struct Reader<R> {
    lexer: Lexer<R>,
    usual_start: Position,
    /// How far a bad game had come. Its error is given at once, and its rest is skipped later.
    abandoned: Option<Section>,
}

impl<R: Read> Reader<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Reader<R> {
        Reader { lexer: Lexer::new(input), usual_start: Position::startpos(), abandoned: None }
    }

    fn read_game(&mut self) -> Result<Option<Record>, PgnError> {
        if let Some(section) = self.abandoned.take() {
            self.skip_rest(section)?;
        }
        let mut draft = Draft::new(self.usual_start.clone());
        self.peek()?;
        let (first_line, limit) = (self.lexer.line(), self.lexer.offset() + MAX_GAME_BYTES as u64);
        loop {
            let (kind, length) = self.peek()?;
            if self.ends_before(kind, length, &draft) {
                return draft.finish();
            }
            let taken = if self.lexer.offset() + length as u64 > limit {
                Err(Fault::TooLarge.at(first_line))
            } else {
                draft.take(kind, self.lexer.bytes(length), self.lexer.line())
            };
            if let Err(error) = taken {
                // The token is left for the skipping to see, since it may be the result.
                self.abandoned = Some(draft.section);
                return Err(error);
            }
            self.lexer.advance(kind, length);
        }
    }

    #[inline(always)]
    fn peek(&mut self) -> Result<(Kind, usize), PgnError> {
        self.lexer.peek().map_err(|error| Fault::Read(error).at(self.lexer.line()))
    }

    #[inline(always)]
    fn ends_before(&self, kind: Kind, length: usize, draft: &Draft) -> bool {
        match (kind, draft.section) {
            (Kind::End, _) => true,
            (Kind::Comment { .. } | Kind::LineComment, _) => false,
            (_, Section::AfterResult) => true,
            (_, Section::Moves) => self.is_tag(kind),
            (Kind::Tag { name, .. }, Section::Tags) => {
                draft.is_ended_by_tag(&self.lexer.bytes(length)[name.0..name.1], self.lexer.line())
            }
            _ => false,
        }
    }

    fn is_tag(&self, kind: Kind) -> bool {
        matches!(kind, Kind::Tag { .. }) || kind == Kind::BadTag && self.lexer.starts_line()
    }

    /// Passes over a bad game, up to its result or the tags that follow its moves.
    #[cold]
    fn skip_rest(&mut self, mut section: Section) -> Result<(), PgnError> {
        let (mut is_first, mut depth) = (true, 0_u64);
        loop {
            let (kind, length) = self.peek()?;
            let is_tag = self.is_tag(kind);
            let is_comment = matches!(kind, Kind::Comment { .. } | Kind::LineComment);
            let is_next_game = match section {
                Section::AfterResult => !is_comment,
                Section::Moves => is_tag,
                _ => false,
            };
            if kind == Kind::End || is_next_game && !is_first {
                return Ok(());
            }
            match kind {
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::Word
                    if depth == 0
                        && GameResult::read(&decode(self.lexer.bytes(length))).is_some() =>
                {
                    section = Section::AfterResult;
                }
                _ => {}
            }
            if !is_tag && !is_comment {
                section = section.max(Section::Moves);
            }
            self.lexer.advance(kind, length);
            is_first = false;
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R: Read> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.lexer.line()).finish_non_exhaustive()
    }
}
