use std::{ffi::c_char, mem::MaybeUninit};

use bitply_game::{Game, GameError};
use bitply_glue::States;
use bitply_pgn::Record;

use crate::{
    boundary::{Buffer, color, given, read, store},
    errors::{BitplyResult, guard},
    position::BitplyPosition,
};

/// A refereed game. It refuses illegal moves, and any move once it is over.
pub struct BitplyGame(Game);

fn change<T>(
    game: Option<&mut BitplyGame>,
    act: impl FnOnce(&mut Game) -> Result<T, GameError>,
) -> BitplyResult {
    guard(|| Ok(act(&mut given(game, "game")?.0).map(drop)?))
}

/// Starts a game from a copy of a position, with the moves that led to it. The caller frees the game.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_new(
    start: Option<&BitplyPosition>,
    game: Option<&mut MaybeUninit<Box<BitplyGame>>>,
) -> BitplyResult {
    guard(|| {
        store(game, "game", || {
            Ok(Box::new(BitplyGame(Game::from_line(given(start, "start")?.0.clone()))))
        })
    })
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_free(game: Option<Box<BitplyGame>>) {
    drop(game);
}

/// Names a side's player: 0 is White, and 1 is Black.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_game_set_player(
    game: Option<&mut BitplyGame>,
    side: u32,
    name: *const c_char,
) -> BitplyResult {
    guard(|| {
        // SAFETY: the header's contract.
        given(game, "game")?.0.set_player(color(side)?, unsafe { read(name, "name") }?);
        Ok(())
    })
}

/// Plays a move in SAN, long algebraic or UCI.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_game_play(
    game: Option<&mut BitplyGame>,
    text: *const c_char,
) -> BitplyResult {
    // SAFETY: the header's contract.
    guard(|| Ok(given(game, "game")?.0.play_text(unsafe { read(text, "text") }?).map(drop)?))
}

/// Takes back the last move, or else a resignation or an agreed or claimed draw.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_undo(game: Option<&mut BitplyGame>) -> BitplyResult {
    change(game, Game::undo)
}

/// Does again what was last taken back.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_redo(game: Option<&mut BitplyGame>) -> BitplyResult {
    change(game, Game::redo)
}

/// Ends the game with that side's resignation: 0 is White, and 1 is Black.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_resign(game: Option<&mut BitplyGame>, side: u32) -> BitplyResult {
    guard(|| Ok(given(game, "game")?.0.resign(color(side)?)?))
}

/// Ends the game in a draw that both players want.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_agree_draw(game: Option<&mut BitplyGame>) -> BitplyResult {
    change(game, Game::agree_draw)
}

/// Ends the game by threefold repetition or the 50-move rule.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_claim_draw(game: Option<&mut BitplyGame>) -> BitplyResult {
    change(game, Game::claim_draw)
}

/// Makes a copy of the position on the board, with its moves. The caller frees it.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_game_position(
    game: Option<&BitplyGame>,
    position: Option<&mut MaybeUninit<Box<BitplyPosition>>>,
) -> BitplyResult {
    guard(|| {
        store(position, "position", || {
            Ok(Box::new(BitplyPosition(given(game, "game")?.0.line().clone())))
        })
    })
}

/// Writes how the game stands, such as "ongoing", "check" or "checkmate".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_game_status(
    game: Option<&BitplyGame>,
    buffer: *mut c_char,
    capacity: usize,
) -> BitplyResult {
    // SAFETY: the header's contract.
    guard(|| unsafe { Buffer::new(buffer, capacity) }.write(given(game, "game")?.0.status().code()))
}

/// Writes the JSON state that `bitply serve` sends: board, status, winner, legal moves and history.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_game_state(
    game: Option<&BitplyGame>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> BitplyResult {
    guard(|| {
        let BitplyGame(game) = given(game, "game")?;
        let mut states = States::default();
        let json = states.of(game, &game.legal_moves());
        // SAFETY: the header's contract.
        unsafe { Buffer::new(buffer, capacity) }.write_measured(json, length)
    })
}

/// Writes the game as PGN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_game_pgn(
    game: Option<&BitplyGame>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> BitplyResult {
    guard(|| {
        let text = Record::from_game(&given(game, "game")?.0).to_string();
        // SAFETY: the header's contract.
        unsafe { Buffer::new(buffer, capacity) }.write_measured(&text, length)
    })
}
