use bitply_core::{Color, MoveError, Reason};

use crate::Status;

/// Why a game refused something. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The game has ended with that status.
    #[error("the game is over: {0}")]
    GameOver(Status),
    /// That player offered a move on the other's turn.
    #[error("it is {other}'s turn, not {0}'s", other = !*.0)]
    WrongPlayer(Color),
    /// The move breaks the rules.
    #[error(transparent)]
    Illegal(#[from] MoveError),
    /// The move is a pass, and this game allows none.
    #[error("a pass is not a move in this game")]
    NullMove,
    /// The game is at its start.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// Nothing was undone, or something else was played since.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// The position on the board meets neither ground for a claim.
    #[error(
        "no draw can be claimed: that takes a threefold repetition, or 50 moves with no capture or pawn move"
    )]
    NoDrawToClaim,
}

impl GameError {
    /// The name in JSON and other protocols, such as `game_over` or `path_blocked`.
    pub fn code(&self) -> &'static str {
        match self {
            GameError::GameOver(_) => "game_over",
            GameError::WrongPlayer(_) => Reason::WrongTurn.code(),
            GameError::Illegal(refusal) => refusal.reason().code(),
            GameError::NullMove => Reason::BadNotation.code(),
            GameError::NothingToUndo => "nothing_to_undo",
            GameError::NothingToRedo => "nothing_to_redo",
            GameError::NoDrawToClaim => "no_draw_to_claim",
        }
    }
}
