//! Positions as people name and paste them.

use super::{
    epd::{self, Operation},
    error::{Fault, FenError},
    read::read_fen,
};
use crate::{
    Position, Ruleset, Variant,
    notation::symbols::{is_blank, is_quote},
};

/// The names and FENs of the six positions on the Chess Programming Wiki's page of perft results.
pub const NAMED_POSITIONS: &[(&str, &str)] = &[
    ("startpos", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
    ("position3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
    ("position4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"),
    ("position5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"),
    ("position6", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"),
];

/// Reads a position as every command and binding does. Letter case matters only within a FEN.
///
/// | Form | Example |
/// |---|---|
/// | A FEN, or one of the [`NAMED_POSITIONS`] | `kiwipete` |
/// | A line of EPD, whose `hmvc` and `fmvn` set the clocks | `4k3/8/8/8/8/8/8/4K2R w K - bm O-O; hmvc 7;` |
/// | A tag of PGN | `[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]` |
/// | A command of UCI, which gives the position after its moves | `position startpos moves e2e4` |
/// | A start of Chess960, by its number | `960:518` |
///
/// ```
/// assert_eq!(bitply_core::read_position("kiwipete", false)?.legal_move_count(), 48);
/// # Ok::<(), bitply_core::FenError>(())
/// ```
///
/// # Errors
///
/// The text is none of these, or its position or one of its moves cannot be played.
pub fn read_position(text: &str, chess960: bool) -> Result<Position, FenError> {
    Variant::Chess.read_position(text, chess960)
}

impl Variant {
    /// [`read_position`], for this variant. `startpos` is the variant's own start.
    ///
    /// # Errors
    /// The text is no position of the variant, or one of its moves cannot be played.
    pub fn read_position(self, text: &str, chess960: bool) -> Result<Position, FenError> {
        Ruleset::new(self, chess960).read_position(text)
    }
}

impl Ruleset {
    /// [`read_position`], with these rules. `startpos` is the variant's own start.
    ///
    /// # Errors
    /// As [`Variant::read_position`].
    pub fn read_position(self, text: &str) -> Result<Position, FenError> {
        let (_, moves) = self.read_line(text)?;
        Ok(moves.finish()?)
    }
}

pub(super) fn read_start(text: &str, ruleset: Ruleset) -> Result<Position, FenError> {
    let variant = ruleset.variant;
    let tag =
        text.strip_prefix('[').and_then(|tag| tag.trim_end_matches(is_padding).strip_suffix(']'));
    let mut text = tag.unwrap_or(text).trim_start_matches(is_padding);
    for label in ["position", "fen"] {
        text = without_label(text, label).unwrap_or(text);
    }
    let name = text.trim_end_matches(is_padding);
    if let Some(number) = name.strip_prefix("960:") {
        let number = number.trim_start().parse().ok().filter(|&number| number < 960);
        let position = variant.chess960(number.ok_or(FenError(Fault::Chess960Number))?);
        return position.ok_or(FenError(Fault::NoChess960Start(variant.title())));
    }
    if name.eq_ignore_ascii_case("startpos") {
        return read_fen(variant.start_fen(), ruleset);
    }
    let named = NAMED_POSITIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    read_epd(named.map_or(text, |(_, fen)| fen), ruleset)
}

fn read_epd(line: &str, ruleset: Ruleset) -> Result<Position, FenError> {
    let read = |fen| read_fen(fen, ruleset);
    let (fen, rest) = epd::split_fen(line);
    let mut operations = epd::operations(rest, ';').peekable();
    // Other words after a FEN are more likely its own mistyped fields.
    if !rest.contains(';') && operations.peek().is_some_and(|first| !first.is_known()) {
        return read(line);
    }
    if operations.peek().is_none() {
        return read(fen);
    }
    let mut setup = read(fen)?.to_setup();
    for operation in operations {
        if operation.has_opcode("hmvc") {
            setup.set_halfmove_clock(clock(operation, "halfmove clock")?);
        } else if operation.has_opcode("fmvn") {
            setup.set_fullmove_number(clock(operation, "move number")?);
        }
    }
    setup.to_position().map_err(|error| FenError(Fault::Unplayable(error)))
}

fn clock(operation: Operation, name: &'static str) -> Result<u32, FenError> {
    operation.operands().trim_matches(is_padding).parse().map_err(|_| FenError(Fault::Number(name)))
}

fn without_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (word, rest) = text.split_at_checked(label.len())?;
    let value = rest.trim_start_matches(|symbol| symbol == ':' || is_padding(symbol));
    (word.eq_ignore_ascii_case(label) && value.len() < rest.len()).then_some(value)
}

pub(super) fn is_padding(symbol: char) -> bool {
    is_blank(symbol) || is_quote(symbol)
}
