//! Files of positions with known counts.
//!
//! The dialects are told apart line by line: `FEN ;D1 20 ;D2 400`, `FEN,20,400`, and blocks of
//! `id NAME`, `epd FEN` and `perft 1 20` lines. `docs/cli.md` has all that is accepted.
//!
//! ```
//! use bitply_perft::{perft, suite::Suite};
//!
//! for known in Suite::new("k7/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 9".as_bytes()) {
//!     let known = known?;
//!     assert_eq!(perft(known.position(), known.depth())?, known.nodes());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod line;

use std::{collections::VecDeque, io::Read};

use bitply_core::{Position, SetupError};
use bitply_text::{Lines, Normalized, TOO_LONG, decode};
use line::{Count, Line};

/// One count that a suite gives for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownCount {
    position: Position,
    count: Count,
    line: u64,
    is_first: bool,
}

impl KnownCount {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The depth.
    pub fn depth(&self) -> u32 {
        self.count.0
    }

    /// The number of nodes that the suite expects.
    pub fn nodes(&self) -> u128 {
        self.count.1
    }

    /// The number of the line that gives the count, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether this is the first of its position's counts.
    pub fn is_first(&self) -> bool {
        self.is_first
    }
}

/// A line that could not be read. The message leaves out its number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SuiteError {
    line: u64,
    message: String,
    needs_chess960: bool,
}

impl SuiteError {
    /// The number of the line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the line was refused for a castling right that only Chess960 has.
    pub fn needs_chess960(&self) -> bool {
        self.needs_chess960
    }
}

enum Block {
    Closed,
    /// Its position was refused, so its counts need no errors of their own.
    Broken,
    Open {
        position: Position,
        line: u64,
        has_counts: bool,
    },
}

/// Streams the counts of a suite. After a bad line it goes on with the next; after a failure of the
/// input itself, or a line past 1 MiB, it ends.
pub struct Suite<R> {
    /// Gone once it has ended or failed.
    input: Option<Lines<Normalized<R>>>,
    line: u64,
    chess960: bool,
    has_depth_column: bool,
    block: Block,
    ready: VecDeque<Result<KnownCount, SuiteError>>,
}

impl<R: Read> Suite<R> {
    /// Reads UTF-8, UTF-16 or Latin-1, with any line ends.
    pub fn new(input: R) -> Suite<R> {
        Suite {
            input: Some(Lines::new(Normalized::new(input))),
            line: 0,
            chess960: false,
            has_depth_column: false,
            block: Block::Closed,
            ready: VecDeque::new(),
        }
    }

    /// Sets whether every FEN is read as Chess960.
    #[must_use]
    pub fn chess960(self, chess960: bool) -> Suite<R> {
        Suite { chess960, ..self }
    }

    fn next_line(&mut self) -> std::io::Result<Option<String>> {
        let Some(mut lines) = self.input.take() else { return Ok(None) };
        let text = match lines.next_line()? {
            Some(bitply_text::Line::Text(bytes)) => decode(bytes).replace('\u{feff}', ""),
            // It may never end, so it is not skipped.
            Some(bitply_text::Line::TooLong) => return Err(std::io::Error::other(TOO_LONG)),
            None => return Ok(None),
        };
        self.input = Some(lines);
        Ok(Some(text))
    }

    fn take_in(&mut self, text: &str) -> Result<(), SuiteError> {
        let line = self.line;
        match Line::read(text, self.has_depth_column).map_err(|message| self.error(message))? {
            Line::Nothing => {}
            Line::Header { has_depth_column } => self.has_depth_column = has_depth_column,
            Line::Id => self.close_block(Block::Closed),
            Line::BlockPosition(fen) => {
                self.close_block(Block::Broken);
                self.block = Block::Open { position: self.read_fen(fen)?, line, has_counts: false };
            }
            Line::BlockCount(count) => match &mut self.block {
                Block::Closed => return Err(self.error("a perft line needs an epd line before it")),
                Block::Broken => {}
                Block::Open { position, has_counts, .. } => {
                    let (position, is_first) =
                        (position.clone(), !std::mem::replace(has_counts, true));
                    self.ready.push_back(Ok(KnownCount { position, count, line, is_first }));
                }
            },
            Line::Row(fen, counts) => {
                self.close_block(Block::Closed);
                let position = self.read_fen(fen)?;
                self.ready.extend(counts.into_iter().enumerate().map(|(index, count)| {
                    Ok(KnownCount { position: position.clone(), count, line, is_first: index == 0 })
                }));
            }
        }
        Ok(())
    }

    fn close_block(&mut self, next: Block) {
        if let Block::Open { line, has_counts: false, .. } =
            std::mem::replace(&mut self.block, next)
        {
            let error = self.error("the epd line has no perft line after it");
            self.ready.push_back(Err(SuiteError { line, ..error }));
        }
    }

    fn read_fen(&self, fen: &str) -> Result<Position, SuiteError> {
        let read = if self.chess960 { Position::from_fen_chess960 } else { Position::from_fen };
        read(fen).map_err(|error| SuiteError {
            needs_chess960: matches!(
                error.setup_error(),
                Some(SetupError::CastlingNeedsChess960(..))
            ),
            ..self.error(format!("bad FEN: {error}"))
        })
    }

    fn error(&self, message: impl ToString) -> SuiteError {
        SuiteError { line: self.line, message: message.to_string(), needs_chess960: false }
    }
}

impl<R: Read> Iterator for Suite<R> {
    type Item = Result<KnownCount, SuiteError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            self.line += 1;
            let outcome = match self.next_line() {
                Ok(Some(text)) => self.take_in(&text),
                Ok(None) => {
                    self.close_block(Block::Closed);
                    break;
                }
                Err(error) => Err(self.error(format!("{error}; nothing after it was read"))),
            };
            self.ready.extend(outcome.err().map(Err));
        }
        self.ready.pop_front()
    }
}
