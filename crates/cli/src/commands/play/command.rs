//! What the players can type.

use std::path::PathBuf;

use bitply_core::{Color, Square};
use bitply_text::excerpt;

use super::files;

pub const HELP: &str = "\
A move       e4, Nf3, O-O, e2e4, e8=Q; several may share a line
moves [SQ]   list the legal moves, or those of the piece on a square
undo, redo   take back, and play again
draw         offer a draw, which the other player may accept or decline
claim        claim a draw by threefold repetition or the 50-move rule
resign       resign for the side to move, or name one: resign black
flip         turn the board round
board        show the board again; history and fen show the game so far
save FILE    save as PGN; save! FILE may replace a file
load FILE    load a game; load FILE 3 takes the file's third
new, quit    start afresh, or leave";

#[derive(Clone, PartialEq)]
pub enum Command {
    Play(String),
    Moves(Option<Square>),
    Undo,
    Redo,
    Offer,
    Accept,
    Decline,
    Claim,
    Resign(Option<Color>),
    Flip,
    Board,
    History,
    Fen,
    Save { path: PathBuf, replace: bool },
    Load { path: PathBuf, number: u64 },
    New,
    Help,
    Quit,
}

impl Command {
    pub fn read(line: &str) -> Result<Command, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_ascii_lowercase();
        let rest = rest.trim();
        let bare = match word.as_str() {
            "moves" if rest.is_empty() => return Ok(Command::Moves(None)),
            "moves" => {
                let square = rest
                    .parse()
                    .map_err(|_| format!("{} is not a square such as e2", excerpt(rest)))?;
                return Ok(Command::Moves(Some(square)));
            }
            "resign" if rest.is_empty() => return Ok(Command::Resign(None)),
            "resign" => {
                let side =
                    Color::ALL.into_iter().find(|side| side.name().eq_ignore_ascii_case(rest));
                return Ok(Command::Resign(Some(
                    side.ok_or("write resign, resign white or resign black")?,
                )));
            }
            "save" | "save!" | "load" if rest.is_empty() => {
                return Err(format!("write {word} FILE"));
            }
            "save" | "save!" => {
                return Ok(Command::Save { path: files::path(rest), replace: word == "save!" });
            }
            "load" => return Ok(Command::load(rest)),
            "undo" => Command::Undo,
            "redo" => Command::Redo,
            "draw" => Command::Offer,
            "accept" => Command::Accept,
            "decline" => Command::Decline,
            "claim" => Command::Claim,
            "flip" => Command::Flip,
            "board" => Command::Board,
            "history" => Command::History,
            "fen" => Command::Fen,
            "new" => Command::New,
            "help" | "?" => Command::Help,
            "quit" | "exit" => Command::Quit,
            _ => return Ok(Command::Play(line.into())),
        };
        if rest.is_empty() { Ok(bare) } else { Err(format!("{word} takes nothing after it")) }
    }

    /// A last word of digits is the game's number, unless it is part of the file's name.
    fn load(text: &str) -> Command {
        let numbered = text.rsplit_once(' ').filter(|_| !files::path(text).exists());
        let numbered =
            numbered.and_then(|(name, number)| Some((name.trim(), number.parse().ok()?)));
        let (name, number) = numbered.unwrap_or((text, 1));
        Command::Load { path: files::path(name), number }
    }

    pub fn leaves_the_game(&self) -> bool {
        matches!(self, Command::Load { .. } | Command::New | Command::Quit)
    }
}
