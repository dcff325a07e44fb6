//! From what lines say to the counts and errors that a suite yields.

use std::{collections::VecDeque, mem};

use bitply_core::{Position, Ruleset, SetupError};

use super::{
    KnownCount, SuiteError,
    count::Count,
    line::{Line, Row},
    rules::OwnRules,
};

#[derive(Default)]
enum Block {
    #[default]
    Closed,
    /// Its position was refused, so its counts need no errors of their own.
    Broken,
    /// The FEN is read at the first count, since lines of rules may come between them.
    Unread {
        fen: String,
        line: u64,
    },
    Open(Box<Position>),
}

#[derive(Default)]
pub(super) struct Ready {
    pub(super) entries: VecDeque<Result<KnownCount, SuiteError>>,
    /// For the rows that name none.
    pub(super) rules: Ruleset,
    block: Block,
    /// What the block has named so far, before or after its `epd` line.
    block_rules: OwnRules,
    /// The first line of rules that no block's position has taken yet.
    untaken_rules: Option<u64>,
}

impl Ready {
    pub(super) fn take_line(&mut self, read: Line, line: u64) {
        match read {
            Line::Id => self.end_block(),
            Line::BlockPosition(row) => {
                self.close_block(Block::Unread { fen: row.fen, line });
                self.block_rules = row.rules.or(self.block_rules);
                row.counts.into_iter().for_each(|count| self.add_to_block(count, line));
            }
            Line::BlockRules(rules) => {
                self.block_rules = rules.or(self.block_rules);
                self.untaken_rules.get_or_insert(line);
            }
            Line::BlockCount(count) => self.add_to_block(count, line),
            Line::Row(row) => self.take_row(Ok(row), line),
        }
    }

    pub(super) fn end_block(&mut self) {
        self.close_block(Block::Closed);
        self.block_rules = OwnRules::default();
        if let Some(line) = self.untaken_rules.take() {
            self.refuse(line, "a line of rules must stand in a block, before its perft lines; in EPD, write FEN ;variant atomic ;D1 20");
        }
    }

    pub(super) fn take_row(&mut self, row: Result<Row, String>, line: u64) {
        self.end_block();
        let Row { fen, counts, rules, is_unlabelled } = match row {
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
        let is_first = matches!(self.block, Block::Unread { .. });
        self.block = match mem::take(&mut self.block) {
            Block::Unread { fen, line } => {
                let rules = mem::take(&mut self.block_rules);
                self.untaken_rules = None;
                self.read_fen(&fen, line, rules)
                    .map_or(Block::Broken, |position| Block::Open(position.into()))
            }
            block => block,
        };
        match &self.block {
            Block::Closed => self.refuse(line, "a perft line needs an epd line before it"),
            Block::Broken | Block::Unread { .. } => {}
            Block::Open(position) => {
                let position = Position::clone(position);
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
        if let Block::Unread { fen, line } = mem::replace(&mut self.block, next)
            && let rules = mem::take(&mut self.block_rules)
            && self.read_fen(&fen, line, rules).is_some()
        {
            self.refuse(line, "the epd line has no perft line after it");
        }
    }

    /// A FEN that is refused leaves its error.
    fn read_fen(&mut self, fen: &str, line: u64, own: OwnRules) -> Option<Position> {
        let rules = own.over(self.rules);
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
