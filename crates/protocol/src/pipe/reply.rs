//! What became of a request, and the numbers for it.

use bitply_core::{Move, PieceKind, Reason, Square};
use bitply_game::{Game, GameError, Status};

/// A table of the numbers that a GUI acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Codes {
    /// As the NRG-Wardog/Chess backend documents them: 8 is the wrong side, and 9 is checkmate.
    #[default]
    Classic,
    /// For the course's unmodified GUI: 2 is also the wrong side, and 8 is checkmate.
    Stock,
    /// As `Classic`, with 10 for stalemate.
    Extended,
}

#[derive(Clone, Copy)]
pub(super) enum Reply {
    Legal,
    Check,
    SourceEmpty,
    OwnPiece,
    KingInCheck,
    BadRequest,
    CannotMoveSo,
    SameSquare,
    WrongSide,
    Checkmate,
    Stalemate,
}

impl Reply {
    pub(super) fn number(self, codes: Codes) -> u8 {
        match (self, codes) {
            (Reply::Stalemate, Codes::Extended) => 10,
            (Reply::Legal | Reply::Stalemate, _) => 0,
            (Reply::Check, _) => 1,
            (Reply::SourceEmpty, _) | (Reply::WrongSide, Codes::Stock) => 2,
            (Reply::OwnPiece, _) => 3,
            (Reply::KingInCheck, _) => 4,
            (Reply::BadRequest, _) => 5,
            (Reply::CannotMoveSo, _) => 6,
            (Reply::SameSquare, _) => 7,
            (Reply::WrongSide, _) | (Reply::Checkmate, Codes::Stock) => 8,
            (Reply::Checkmate, _) => 9,
        }
    }
}

pub(super) fn play(game: &mut Game, request: &[u8], plain: bool) -> Reply {
    let square = |file: u8, rank: u8| Square::from_file_rank(file.into(), rank.wrapping_sub(b'0'));
    let &[a, b, c, d] = request else { return Reply::BadRequest };
    let Some((from, to)) = square(a, b).zip(square(c, d)) else { return Reply::BadRequest };
    if let Some(reply) = overruled(game, from, to, plain) {
        return reply;
    }
    match game.play_squares(from, to, None) {
        Ok(_) => match game.status() {
            Status::Checkmate => Reply::Checkmate,
            Status::Stalemate => Reply::Stalemate,
            Status::Check => Reply::Check,
            _ => Reply::Legal,
        },
        Err(GameError::Illegal(refusal)) => match refusal.reason() {
            Reason::SameSquare => Reply::SameSquare,
            Reason::NoPiece => Reply::SourceEmpty,
            Reason::WrongTurn => Reply::WrongSide,
            Reason::OwnPiece => Reply::OwnPiece,
            Reason::KingInCheck | Reason::CastlingThroughCheck => Reply::KingInCheck,
            _ => Reply::CannotMoveSo,
        },
        Err(_) => Reply::CannotMoveSo,
    }
}

/// The answer where the protocol allows less than the rules do.
fn overruled(game: &Game, from: Square, to: Square, plain: bool) -> Option<Reply> {
    let position = game.position();
    let is_king = from == position.king(game.turn());
    if is_king && position.piece_at(to) == Some(PieceKind::ROOK.of(game.turn())) {
        return Some(Reply::OwnPiece);
    }
    let is_undrawable = || match position.find_move(from, to, None) {
        Ok(mv) if mv.is_en_passant() => {
            !position.legal_moves().into_iter().all(Move::is_en_passant)
        }
        Err(refusal) if refusal.reason() == Reason::OwnPiece => false,
        _ => is_king && from.column().abs_diff(to.column()) == 2,
    };
    (plain && is_undrawable()).then_some(Reply::CannotMoveSo)
}
