//! What a move's text says, read without a board.

use arrayvec::ArrayVec;

use super::symbols::{figurine_kind, is_blank, is_dash, is_quote};
use crate::{
    CastlingSide, PieceKind, Square,
    square::{column_of, row_of},
};

pub(super) enum Spelling {
    Pass,
    Castle(CastlingSide),
    Drop(PieceKind, Square),
    Step(Step),
}

/// A move to a square, with as much as the text tells of the piece and its origin.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) kind: Option<PieceKind>,
    pub(super) column: Option<u8>,
    pub(super) row: Option<u8>,
    pub(super) to: Square,
    pub(super) promotion: Option<PieceKind>,
    /// Whether even the target is in capitals, so that a capital before it may well be a file.
    pub(super) is_in_capitals: bool,
    pub(super) has_capture_sign: bool,
}

impl Spelling {
    pub(super) fn read(text: &str) -> Option<Spelling> {
        let mut symbols = ArrayVec::<char, 16>::new();
        for symbol in without_remarks(text).chars() {
            symbols.try_push(if is_dash(symbol) { '-' } else { symbol }).ok()?;
        }
        if matches!(symbols[..], ['-', '-'] | ['Z', '0'] | ['0', '0', '0', '0']) {
            return Some(Spelling::Pass);
        }
        if symbols.iter().all(|symbol| matches!(symbol, 'O' | 'o' | '0' | '-')) {
            return match symbols.iter().filter(|&&symbol| symbol != '-').count() {
                2 => Some(Spelling::Castle(CastlingSide::KingSide)),
                3 => Some(Spelling::Castle(CastlingSide::QueenSide)),
                _ => None,
            };
        }
        match symbols[..] {
            ['@', file, rank] => {
                Some(Spelling::Drop(PieceKind::PAWN, Square::from_chars(file, rank)?))
            }
            [letter, '@', file, rank] => {
                let kind = kind_of(letter).filter(|kind| kind.is_standard())?;
                Some(Spelling::Drop(kind, Square::from_chars(file, rank)?))
            }
            _ => Step::read(&symbols).map(Spelling::Step),
        }
    }
}

/// Drops what comments on a move without changing it: check signs, `!?` and `e.p.`.
fn without_remarks(text: &str) -> &str {
    let is_padding = |symbol| is_blank(symbol) || is_quote(symbol);
    let is_remark = |symbol| {
        matches!(symbol, '+' | '#' | '!' | '?' | '†' | '‡' | '‼' | '⁇' | '⁈' | '⁉')
            || is_padding(symbol)
    };
    let text = text.trim_start_matches(is_padding).trim_end_matches(is_remark);
    let bare = ["e.p.", "e.p", "ep"].into_iter().find_map(|suffix| text.strip_suffix(suffix));
    bare.map_or(text, |text| text.trim_end_matches(is_remark))
}

fn kind_of(symbol: char) -> Option<PieceKind> {
    figurine_kind(symbol).or_else(|| PieceKind::from_letter(symbol))
}

impl Step {
    /// Reads from the end, where the target always stands.
    fn read(symbols: &[char]) -> Option<Step> {
        let (symbols, promotion) = match *symbols {
            [ref rest @ .., '=', '(', letter, ')']
            | [ref rest @ .., '(', letter, ')']
            | [ref rest @ .., '=' | '/', letter] => (rest, Some(kind_of(letter)?)),
            [ref rest @ .., letter] if !letter.is_ascii_digit() => (rest, Some(kind_of(letter)?)),
            _ => (symbols, None),
        };
        let [ref origin @ .., file, rank] = *symbols else { return None };
        let to = Square::from_chars(file, rank)?;
        let (origin, has_capture_sign) = match *origin {
            [ref rest @ .., 'x' | ':' | '×'] => (rest, true),
            [ref rest @ .., 'X'] if !rest.is_empty() => (rest, true),
            [ref rest @ .., '-' | ' '] => (rest, false),
            _ => (origin, false),
        };

        let (origin, row) = match *origin {
            [ref rest @ .., rank] if rank.is_ascii_digit() => (rest, Some(row_of(rank)?)),
            _ => (origin, None),
        };
        let (kind, column) = match *origin {
            [] if row.is_none() => (None, None),
            // A capital before a rank is a file only if it cannot be a piece; see `letter.rs`.
            [file @ 'a'..='h'] => (None, column_of(file)),
            [letter] => (Some(kind_of(letter)?), None),
            [letter, file] => (Some(kind_of(letter)?), Some(column_of(file)?)),
            _ => return None,
        };
        let is_in_capitals = file.is_ascii_uppercase();
        Some(Step { kind, column, row, to, promotion, is_in_capitals, has_capture_sign })
    }
}
