//! From what lines say to the counts and errors that a suite yields.

use std::{collections::VecDeque, mem};

use bitply_core::{Position, Ruleset, SetupError};

use super::{
    KnownCount, SuiteError,
    count::Count,
    line::{Line, Row},
};

#[derive(Default)]
enum Block {
    #[default]
    Closed,
    /// Its position was refused, so its counts need no errors of their own.
    Broken,
    Open {
        position: Box<Position>,
        line: u64,
        has_counts: bool,
    },
}

#[derive(Default)]
pub(super) struct Ready {
    pub(super) entries: VecDeque<Result<KnownCount, SuiteError>>,
    pub(super) rules: Ruleset,
    block: Block,
}

impl Ready {
    pub(super) fn take_line(&mut self, read: Line, line: u64) {
        match read {
            Line::Id => self.end_block(),
            Line::BlockPosition(row) => {
                self.close_block(Block::Broken);
                if let Some(position) = self.read_fen(&row.fen, line, self.rules) {
                    self.block = Block::Open { position: position.into(), line, has_counts: false };
                }
                row.counts.into_iter().for_each(|count| self.add_to_block(count, line));
            }
            Line::BlockCount(count) => self.add_to_block(count, line),
            Line::Row(row) => self.take_row(Ok(row), line, self.rules),
        }
    }

    pub(super) fn end_block(&mut self) {
        self.close_block(Block::Closed);
    }

    pub(super) fn take_row(&mut self, row: Result<Row, String>, line: u64, rules: Ruleset) {
        self.close_block(Block::Closed);
        let Row { fen, counts, is_unlabelled } = match row {
            Ok(row) => row,
            Err(message) => return self.refuse(line, message),
        };
        let Some(position) = self.read_fen(&fen, line, rules) else { return };
        self.entries.extend(counts.into_iter().enumerate().map(|(index, count)| {
            Ok(KnownCount {
                position: position.clone(),
                count,
                line,
                is_first: index == 0,
                is_unlabelled,
            })
        }));
    }

    fn add_to_block(&mut self, count: Count, line: u64) {
        match &mut self.block {
            Block::Closed => self.refuse(line, "a perft line needs an epd line before it"),
            Block::Broken => {}
            Block::Open { position, has_counts, .. } => {
                let position = Position::clone(position);
                let is_first = !mem::replace(has_counts, true);
                self.entries.push_back(Ok(KnownCount {
                    position,
                    count,
                    line,
                    is_first,
                    is_unlabelled: false,
                }));
            }
        }
    }

    fn close_block(&mut self, next: Block) {
        if let Block::Open { line, has_counts: false, .. } = mem::replace(&mut self.block, next) {
            self.refuse(line, "the epd line has no perft line after it");
        }
    }

    /// A FEN that is refused leaves its error.
    fn read_fen(&mut self, fen: &str, line: u64, rules: Ruleset) -> Option<Position> {
        let refuse = |error: &bitply_core::FenError| {
            let needs_chess960 =
                matches!(error.setup_error(), Some(SetupError::CastlingNeedsChess960(..)));
            let error = SuiteError::new(line, format!("bad FEN: {error}"));
            self.entries.push_back(Err(SuiteError { needs_chess960, ..error }));
        };
        rules.variant().read_fen(fen, rules.is_chess960()).inspect_err(refuse).ok()
    }

    pub(super) fn refuse(&mut self, line: u64, message: impl ToString) {
        self.entries.push_back(Err(SuiteError::new(line, message)));
    }
}
