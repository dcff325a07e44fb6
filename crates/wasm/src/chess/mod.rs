//! What `js/chess` builds chess.js's class on. It keeps a game as plain data, and asks a `Position`.

mod pgn;

use bitply_core::{Bitboard, Color, Move, PieceKind, Setup, SetupError, Square, Variant};
use bitply_game::{DrawClaim, Line};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome},
    objects,
    position::Position,
    queries::Listed,
};

fn bad_fen(cause: impl std::fmt::Display) -> JsValue {
    convert::error("bad_fen", format_args!("Invalid FEN: {cause}"))
}

/// chess.js plays on any board, even one with no king.
fn opened(mut setup: Setup) -> Outcome<bitply_core::Position> {
    let playable = setup.set_variant(Variant::Chess).set_chess960(false).to_position();
    playable
        .or_else(|_| setup.drop_stale_rights().to_position())
        .or_else(|_| setup.set_variant(Variant::Freeform).to_position())
        .map_err(bad_fen)
}

fn square(index: u8) -> Square {
    Square::ALL[usize::from(index) % 64]
}

/// The rooks' corners, in the order of `KQkq`.
const CORNERS: [Square; 4] = [Square::H1, Square::A1, Square::H8, Square::A8];

impl Position {
    fn play_listed(&mut self, mv: Move) -> Outcome<JsValue> {
        let mut listed = Listed::default();
        listed.add(self.current(), mv);
        self.add(mv).map(|()| listed.finish())
    }

    fn edited(&self, edit: impl FnOnce(&mut Setup) -> &mut Setup) -> Outcome<String> {
        let mut setup = self.current().to_setup();
        edit(&mut setup);
        Ok(opened(setup)?.fen().to_string())
    }
}

#[wasm_bindgen]
impl Position {
    /// With `validates`, it refuses the boards that chess.js refuses.
    #[wasm_bindgen(js_name = __open, skip_typescript)]
    pub fn open(fen: &str, validates: bool) -> Outcome<Position> {
        if let Ok(start) = bitply_core::Position::from_fen(fen) {
            return Ok(Line::new(start).into());
        }
        use SetupError::{EnPassantRank, ExtraKing, NoKing, PawnOnBackRank};
        let setup = Setup::from_fen(fen).map_err(bad_fen)?;
        let is_refused = |fault: &SetupError| {
            validates
                && matches!(
                    fault,
                    NoKing(_) | ExtraKing(..) | PawnOnBackRank(_) | EnPassantRank(..)
                )
        };
        match setup.faults().find(is_refused) {
            Some(fault) => Err(bad_fen(fault)),
            None => Ok(Line::new(opened(setup)?).into()),
        }
    }

    /// The FEN once a square has a piece, by the codes of `__row`.
    #[wasm_bindgen(js_name = __fenWithPiece, skip_typescript)]
    pub fn fen_with_piece(&self, index: u8, code: usize) -> Outcome<String> {
        self.edited(|setup| match code.checked_sub(1) {
            Some(piece) => setup
                .put(square(index), PieceKind::STANDARD[piece % 6].of(Color::ALL[piece / 6 % 2])),
            None => setup.remove(square(index)),
        })
    }

    /// The FEN once one of the rights `KQkq` is given, if it can be, or taken.
    #[wasm_bindgen(js_name = __fenWithRight, skip_typescript)]
    pub fn fen_with_right(&self, right: usize, is_given: bool) -> Outcome<String> {
        let corner = Bitboard::of(CORNERS[right % 4]);
        let rooks = self.current().castling_rooks();
        self.edited(|setup| {
            setup.set_castling_rooks(if is_given { rooks | corner } else { rooks - corner })
        })
    }

    /// The FEN, with the en passant square even if a pin forbids the capture.
    #[wasm_bindgen(js_name = __fenWithSkipped, skip_typescript)]
    pub fn fen_with_skipped(&self) -> String {
        let position = self.current();
        let pawns = position.by_piece(PieceKind::PAWN.of(position.turn()));
        let has_capturer =
            |square| !(position.attackers(square, position.turn()) & pawns).is_empty();
        match self.line.plies() == 0 || position.skipped_square().is_some_and(has_capturer) {
            true => position.fen().with_skipped_square().to_string(),
            false => position.fen().to_string(),
        }
    }

    /// With `strict`, the text must be the move's own SAN, apart from its marks.
    #[wasm_bindgen(js_name = __playText, skip_typescript)]
    pub fn play_text(&mut self, text: &str, strict: bool) -> Outcome<JsValue> {
        let mv = self.current().parse_move(text).map_err(convert::refused)?;
        if strict {
            let san = self.current().san(mv);
            let letters = |text: &str| text.replace(['=', '+', '#', '?', '!'], "");
            if letters(text) != letters(&san) {
                return Err(convert::error("bad_notation", format_args!("its SAN is {san}")));
            }
        }
        self.play_listed(mv)
    }

    /// `promotion` is the index of a kind, and matters only if a pawn promotes.
    #[wasm_bindgen(js_name = __playSquares, skip_typescript)]
    pub fn play_squares(&mut self, from: u8, to: u8, promotion: i32) -> Outcome<JsValue> {
        let find = |kind| self.current().find_move(square(from), square(to), kind);
        let kind = PieceKind::STANDARD.get(promotion as usize).copied();
        let mv = find(None).or_else(|_| find(kind)).map_err(convert::refused)?;
        if mv.to() != square(to) {
            return Err(convert::error("own_piece", "to castle, move the king two squares"));
        }
        self.play_listed(mv)
    }

    /// A bit each for check, no legal move, insufficient material, threefold repetition and fifty moves.
    #[wasm_bindgen(js_name = __standing, skip_typescript)]
    pub fn standing(&self) -> u8 {
        let position = self.current();
        let meets = |ground| self.line.grounds_for_draw().any(|met| met == ground);
        let facts = [
            position.is_check(),
            position.legal_move_count() == 0,
            position.is_insufficient_material(),
            meets(DrawClaim::ThreefoldRepetition),
            meets(DrawClaim::FiftyMoves),
        ];
        facts.iter().rev().fold(0, |bits, &fact| bits << 1 | u8::from(fact))
    }

    /// The squares of one side's pieces that attack a square, from a8 to h1.
    #[wasm_bindgen(js_name = __attackers, skip_typescript)]
    pub fn ordered_attackers(&self, index: u8, by_black: bool) -> JsValue {
        let attackers = self.current().attackers(square(index), Color::ALL[usize::from(by_black)]);
        let flipped = Bitboard::from_bits(attackers.bits().swap_bytes()).into_iter();
        objects::texts(flipped.map(|square| square.relative_to(Color::Black).to_string()))
    }

    #[wasm_bindgen(js_name = __key, skip_typescript)]
    pub fn key(&self) -> u64 {
        self.current().stable_key()
    }

    #[wasm_bindgen(js_name = __perft, skip_typescript)]
    pub fn perft(&self, depth: u32) -> f64 {
        leaves(self.current(), depth) as f64
    }
}

/// The kernel is far quicker, but is in a module that a page may not have loaded.
fn leaves(position: &bitply_core::Position, depth: u32) -> u64 {
    if depth <= 1 {
        return position.legal_move_count() as u64;
    }
    let moves = position.legal_moves().to_vec();
    moves.into_iter().map(|mv| leaves(&position.after(mv), depth - 1)).sum()
}
