//! The state object: all that a frontend needs to draw a game, knowing no rules.

use std::fmt::Display;

use bitply_core::{Color, Move, MoveText, PieceKind, Position, Square, Variant};
use bitply_game::{DrawClaim, Game};
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

const PLAIN_DATA: &str = "it is plain data, and goes to memory";

/// A game as JSON. [`States`] makes one.
#[derive(Serialize)]
pub struct State<'a> {
    fen: String,
    turn: &'static str,
    status: &'static str,
    winner: Option<&'static str>,
    claimable: Vec<&'static str>,
    checkers: Vec<Name>,
    chess960: bool,
    variant: &'static str,
    #[serde(flatten)]
    extras: VariantFields,
    #[serde(serialize_with = "board")]
    board: &'a Position,
    white: &'a str,
    black: &'a str,
    can_redo: bool,
    legal: Vec<MoveObject>,
    history: &'a [Box<RawValue>],
}

/// What a variant has beside the board.
#[derive(Serialize)]
struct VariantFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pockets: Option<BySide<Pocket>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promoted: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checks_left: Option<BySide<u8>>,
}

#[derive(Serialize)]
struct BySide<T> {
    white: T,
    black: T,
}

#[derive(Serialize)]
struct Pocket {
    pawn: u8,
    knight: u8,
    bishop: u8,
    rook: u8,
    queen: u8,
}

impl VariantFields {
    fn new(position: &Position) -> VariantFields {
        let pocket = |color| {
            let [pawn, knight, bishop, rook, queen, _] =
                PieceKind::STANDARD.map(|kind| position.in_pocket(kind.of(color)));
            Pocket { pawn, knight, bishop, rook, queen }
        };
        let is_crazyhouse = position.variant() == Variant::Crazyhouse;
        let checks = position.checks_left(Color::White).zip(position.checks_left(Color::Black));
        VariantFields {
            pockets: is_crazyhouse
                .then(|| BySide { white: pocket(Color::White), black: pocket(Color::Black) }),
            promoted: is_crazyhouse.then(|| position.promoted().into_iter().map(Name).collect()),
            checks_left: checks.map(|(white, black)| BySide { white, black }),
        }
    }
}

/// All that a move does.
#[derive(Serialize)]
pub struct MoveObject {
    #[serde(serialize_with = "text")]
    uci: MoveText,
    #[serde(serialize_with = "text")]
    san: MoveText,
    from: Name,
    to: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    captured: Option<Shown<PieceKind>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    captured_on: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<Shown<PieceKind>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rook_from: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rook_to: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drop: Option<Shown<PieceKind>>,
}

impl MoveObject {
    /// For a move that is legal in the position.
    pub fn new(position: &Position, mv: Move) -> MoveObject {
        MoveObject {
            uci: position.uci(mv),
            san: position.san(mv),
            from: Name(mv.from()),
            to: Name(mv.to()),
            captured: mv.captured().map(|piece| Shown(piece.kind())),
            captured_on: mv.captured_on().map(Name),
            promotion: mv.promotion().map(Shown),
            rook_from: mv.castling_rook().map(|(from, _)| Name(from)),
            rook_to: mv.castling_rook().map(|(_, to)| Name(to)),
            drop: mv.is_drop().then(|| Shown(mv.piece().kind())),
        }
    }
}

/// Makes states. One is sent after each move, so the JSON of the history is kept for the next.
#[derive(Default)]
pub struct States {
    start: Position,
    moves: Vec<Move>,
    /// The position after each move.
    positions: Vec<Position>,
    history: Vec<Box<RawValue>>,
}

impl States {
    /// `legal` is the position's moves, which a caller may list even though a draw is reported.
    pub fn of<'a>(&'a mut self, game: &'a Game, legal: &mut [Move]) -> State<'a> {
        self.follow(game);
        let position = game.position();
        legal.sort_by_key(|&mv| u16::from_be_bytes([mv.from() as u8, mv.to() as u8]));
        State {
            fen: position.fen().to_string(),
            turn: game.turn().name(),
            status: game.status().code(),
            winner: game.winner().map(Color::name),
            claimable: game.claimable_draws().into_iter().map(DrawClaim::code).collect(),
            checkers: position.checkers().into_iter().map(Name).collect(),
            chess960: position.is_chess960(),
            variant: position.variant().name(),
            extras: VariantFields::new(position),
            board: position,
            white: game.player(Color::White),
            black: game.player(Color::Black),
            can_redo: game.can_redo(),
            legal: legal.iter().map(|&mv| MoveObject::new(position, mv)).collect(),
            history: &self.history,
        }
    }

    fn follow(&mut self, game: &Game) {
        let pairs = self.moves.iter().zip(game.history());
        let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
        let kept = if self.start == *game.start() { shared } else { 0 };
        self.start = game.start().clone();
        self.moves.truncate(kept);
        self.positions.truncate(kept);
        self.history.truncate(kept);
        for &mv in &game.history()[kept..] {
            let before = self.positions.last().unwrap_or(&self.start);
            self.history.push(to_raw_value(&MoveObject::new(before, mv)).expect(PLAIN_DATA));
            self.positions.push(before.after(mv));
            self.moves.push(mv);
        }
    }
}

impl State<'_> {
    /// The state as JSON text.
    #[allow(clippy::missing_panics_doc)]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect(PLAIN_DATA)
    }
}

/// A square. There are many in a state, so their names come from a text and not from a formatter.
struct Name(Square);

impl Serialize for Name {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        serializer.serialize_str(&NAMES[2 * self.0.index()..][..2])
    }
}

struct Shown<T>(T);

impl<T: Display> Serialize for Shown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

fn text<S: Serializer>(text: &MoveText, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

fn board<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    let pieces = Color::ALL.into_iter().flat_map(|color| position.pieces(color));
    serializer.collect_map(pieces.map(|(piece, square)| (Name(square), piece.letter())))
}
