//! Results as 32-bit words, from which `js/objects.ts` makes JavaScript's values. That is many times
//! faster than passing each string and field by itself, or than JSON.

use bitply_core::{CastlingSide, Color, Move, PieceKind, Position, Square, Variant};
use bitply_game::Game;
use bitply_glue::{History, by_squares, sorted_moves};
use wasm_bindgen::prelude::*;

use crate::convert;

#[wasm_bindgen(raw_module = "../../js/objects.js")]
extern "C" {
    #[wasm_bindgen(js_name = textOf)]
    fn text_of(low: i32, high: i32) -> JsValue;

    /// An array of strings, from [`add_text`].
    #[wasm_bindgen(js_name = readTexts)]
    pub fn read_texts(words: &[u32]) -> JsValue;

    /// A `Move`, from [`add_move`].
    #[wasm_bindgen(js_name = readMove)]
    fn read_move(words: &[u32]) -> JsValue;

    #[wasm_bindgen(js_name = readMoves)]
    pub fn read_moves(words: &[u32]) -> JsValue;

    /// An array of chess.js's moves. `fens` has a line with the FEN after each.
    #[wasm_bindgen(js_name = readListed)]
    pub fn read_listed(words: &[u32], fens: &str) -> JsValue;

    #[wasm_bindgen(js_name = readState)]
    fn read_state(
        lines: &str,
        board: &[u32],
        legal: &[u32],
        history: &[u32],
        extras: JsValue,
    ) -> JsValue;
}

/// Two words, for up to eight characters of ASCII.
#[inline]
fn words_of(text: &str) -> [u32; 2] {
    let bits = text.bytes().rev().fold(0, |bits, byte| bits << 8 | u64::from(byte));
    [bits as u32, (bits >> 32) as u32]
}

#[inline]
pub fn add_text(words: &mut Vec<u32>, text: &str) {
    words.extend(words_of(text));
}

/// A string of up to eight characters of ASCII.
pub fn text(text: &str) -> JsValue {
    let [low, high] = words_of(text);
    text_of(low as i32, high as i32)
}

/// The move that two such words name, if it is legal.
#[inline]
pub fn parse_words(position: &Position, low: u32, high: u32) -> Option<Move> {
    let bits = u64::from(high) << 32 | u64::from(low);
    position.parse_move_bytes(&bits.to_le_bytes()[..8 - bits.leading_zeros() as usize / 8]).ok()
}

pub fn texts<T: AsRef<str>>(texts: impl ExactSizeIterator<Item = T>) -> JsValue {
    let mut words = Vec::with_capacity(2 * texts.len());
    texts.for_each(|text| add_text(&mut words, text.as_ref()));
    read_texts(&words)
}

/// Six words for a legal move: its SAN, its UCI text, its squares, and its pieces and flags.
pub fn add_move(words: &mut Vec<u32>, position: &Position, mv: Move) {
    add_text(words, &position.san(mv));
    add_text(words, &position.uci(mv));
    let (rook_from, rook_to) = mv.castling_rook().unwrap_or((Square::A1, Square::A1));
    let squares = [mv.from(), mv.to(), mv.captured_on().unwrap_or(mv.to()), rook_from, rook_to];
    words.push(squares.iter().rev().fold(0, |word, &square| word << 6 | square as u32));

    let is_double_push =
        mv.piece().kind() == PieceKind::PAWN && mv.from().row().abs_diff(mv.to().row()) == 2;
    let flags = [
        mv.is_capture() && !mv.is_en_passant(),
        is_double_push,
        mv.is_en_passant(),
        mv.promotion().is_some(),
        mv.castling_side() == Some(CastlingSide::KingSide),
        mv.castling_side() == Some(CastlingSide::QueenSide),
        mv.is_null(),
        mv.is_drop(),
        mv.piece().color() == Color::Black,
        position.is_chess960(),
    ];
    let kinds = [Some(mv.piece().kind()), mv.captured().map(|piece| piece.kind()), mv.promotion()];
    let word = flags.iter().rev().fold(0, |word, &flag| word << 1 | u32::from(flag));
    let number = |kind: Option<PieceKind>| kind.map_or(0, |kind| kind.index() as u32 + 1);
    words.push(kinds.iter().rev().fold(word, |word, &kind| word << 3 | number(kind)));
}

/// The `Move` object of a legal move.
pub fn move_object(position: &Position, mv: Move) -> JsValue {
    let mut words = Vec::with_capacity(6);
    add_move(&mut words, position, mv);
    read_move(&words)
}

/// One rank's pieces at four bits each, from file a: 0 for none, or else 1 + the piece's index.
pub fn row(position: &Position, row: u8) -> u32 {
    let piece = |column| position.piece_at(Square::from_row_column(row, column)?);
    let code = |column| piece(column).map_or(0, |piece| piece.index() as u32 + 1);
    (0..8).rev().fold(0, |codes, column| codes << 4 | code(column))
}

/// The same object as `bitply serve` sends.
pub fn state(game: &Game, history: &mut History<u32>) -> JsValue {
    let position = game.position();
    let status = game.status();
    let claims: Vec<_> = game.claimable_draws().into_iter().map(|claim| claim.code()).collect();
    let checkers = convert::squares(position.checkers());
    let flag = |is_set| if is_set { "1" } else { "" };
    let white = game.player(Color::White);
    // The names come last, since they may have line ends too.
    let lines: [&str; _] = [
        &position.fen().to_string(),
        game.turn().name(),
        status.code(),
        game.winner().map_or("", Color::name),
        &claims.join(" "),
        &checkers.join(" "),
        flag(position.is_chess960()),
        position.variant().name(),
        flag(game.can_redo()),
        &white.encode_utf16().count().to_string(),
        &[white, game.player(Color::Black)].concat(),
    ];
    let moves = &game.legal_moves();
    let mut legal = Vec::with_capacity(6 * moves.len());
    sorted_moves(moves, by_squares).for_each(|mv| add_move(&mut legal, position, mv));
    let board: [_; 8] = std::array::from_fn(|index| row(position, index as u8));
    let history = history.follow(game, add_move);
    read_state(&lines.join("\n"), &board, &legal, history, variant_fields(position))
}

/// What a variant has beside the board.
fn variant_fields(position: &Position) -> JsValue {
    let by_side = |value: &dyn Fn(Color) -> JsValue| {
        convert::object(&Color::ALL.map(|color| (color.name(), value(color))))
    };
    match position.variant() {
        Variant::Crazyhouse => convert::object(&[
            ("pockets", by_side(&|color| convert::pocket(position, color))),
            ("promoted", texts(convert::squares(position.promoted()).iter())),
        ]),
        Variant::ThreeCheck => convert::object(&[(
            "checks_left",
            by_side(&|color| position.checks_left(color).into()),
        )]),
        _ => JsValue::UNDEFINED,
    }
}
