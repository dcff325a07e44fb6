//! The game on the table, and what each command does to it.

use std::{
    error::Error,
    io::{self, ErrorKind, Write},
    path::Path,
};

use bitply_core::{Color, LineMoves, Reason, Square};
use bitply_game::{Game, GameError};
use bitply_pgn::Record;
use bitply_text::excerpt;

use super::{
    command::{Command, HELP},
    files,
};
use crate::{
    diagram,
    format::{STRONG, fen_with_variant, printable, wrapped},
    narration,
};

/// What to show after a command.
pub enum Answer {
    Board,
    Words(String),
    BoardAndWords(String),
}

type Outcome = Result<Answer, Box<dyn Error>>;

pub struct Table {
    game: Game,
    /// The game as it was last started, loaded or saved, with its tags and annotations.
    stored: Record,
    bottom: Color,
    /// Who has offered a draw. The offer lapses when the game changes.
    offer: Option<Color>,
    /// Why the last save of this game failed, until another succeeds.
    failed_save: Option<String>,
    /// The same, for a game that was then left.
    lost_save: Option<String>,
}

impl Table {
    pub fn new(game: Game) -> Table {
        Table {
            stored: Record::from_game(&game),
            game,
            bottom: Color::White,
            offer: None,
            failed_save: None,
            lost_save: None,
        }
    }

    pub fn has_unsaved_moves(&self) -> bool {
        !self.stored.main_line().eq(self.game.history().iter().copied())
    }

    /// Why some game that was to be saved is not.
    pub fn take_failed_save(&mut self) -> Option<String> {
        self.lost_save.take().or(self.failed_save.take())
    }

    pub fn prompt(&self) -> String {
        match self.offer {
            _ if self.game.status().is_over() => "> ".into(),
            offer => format!("{}> ", self.name(offer.map_or(self.game.turn(), |offerer| !offerer))),
        }
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        diagram::draw(out, self.game.position(), self.game.last_move(), self.bottom)?;
        let last = narration::history(&self.game, self.game.history().len().saturating_sub(1));
        let last = last.first().map_or(String::new(), |last| format!("{last}   "));
        writeln!(out, "\n{last}{STRONG}{}{STRONG:#}", narration::status(&self.game))
    }

    pub fn obey(&mut self, command: Command) -> Outcome {
        let game = &mut self.game;
        match command {
            Command::Moves(square) => return self.list(square),
            Command::Offer => return self.offer_draw(),
            Command::Save { path, replace } => {
                let saved = self.save(&path, replace);
                self.failed_save = saved.as_ref().err().map(ToString::to_string);
                return saved;
            }
            Command::Load { path, number } => return self.load(&path, number),
            Command::Fen => return Ok(Answer::Words(fen_with_variant(game.position()))),
            Command::Help => return Ok(Answer::Words(HELP.into())),
            Command::History if game.history().is_empty() => {
                return Ok(Answer::Words("No moves yet.".into()));
            }
            Command::History => {
                return Ok(Answer::Words(wrapped(narration::history(game, 0)).join("\n")));
            }
            Command::Board | Command::Quit => return Ok(Answer::Board),
            Command::Flip => {
                self.bottom = !self.bottom;
                return Ok(Answer::Board);
            }
            Command::Accept | Command::Decline if self.offer.is_none() => {
                return Err("no draw is on offer; type draw to offer one".into());
            }
            Command::Accept => game.agree_draw()?,
            Command::Decline => {}
            Command::Play(line) => self.play(&line)?,
            Command::Undo => game.undo().map(drop)?,
            Command::Redo => game.redo().map(drop)?,
            Command::Claim => game.claim_draw().map(drop)?,
            Command::Resign(side) => game.resign(side.unwrap_or(game.turn()))?,
            Command::New => {
                let mut fresh = Game::from_position(game.position().variant().startpos());
                for color in Color::ALL {
                    fresh.set_player(color, game.player(color));
                }
                *self = Table {
                    bottom: self.bottom,
                    lost_save: self.take_failed_save(),
                    ..Table::new(fresh)
                };
            }
        }
        self.offer = None;
        Ok(Answer::Board)
    }

    /// Plays all the moves of a line, or none.
    fn play(&mut self, line: &str) -> Result<(), String> {
        // A pair of squares with a space between is one move, where it can be.
        let moves: Vec<_> = match self.game.position().parse_move(line) {
            Ok(mv) => vec![Ok(mv)],
            Err(_) => LineMoves::new(self.game.position().clone(), line).collect(),
        };
        let mut trial = (moves.len() > 1).then(|| self.game.clone());
        let game = trial.as_mut().unwrap_or(&mut self.game);
        for found in moves {
            // The game has the last word on a refusal, since it may be over.
            let text = &match found {
                Ok(mv) => game.position().san(mv).to_string(),
                Err(refused) => refused.text.to_owned(),
            };
            game.play_text(text).map_err(|refusal| match refusal {
                GameError::Illegal(error) if error.reason() == Reason::BadNotation => {
                    format!("{} is neither a move nor a command; type help", excerpt(text))
                }
                _ => format!("{text:.24}: {refusal}"),
            })?;
        }
        if let Some(game) = trial {
            self.game = game;
        }
        Ok(())
    }

    fn list(&self, square: Option<Square>) -> Outcome {
        let position = self.game.position();
        let mut moves = self.game.legal_moves();
        self.refuse_if_over()?;
        let Some(square) = square else {
            return Ok(Answer::Words(wrapped(narration::sorted_san(position, &moves)).join("\n")));
        };
        let piece = position.piece_at(square).ok_or(format!("there is no piece on {square}"))?;
        if piece.color() != position.turn() {
            return Err(format!(
                "the {piece} on {square} cannot move on {}'s turn",
                position.turn()
            )
            .into());
        }
        moves.retain(|mv| mv.from() == square);
        let names = narration::sorted_san(position, &moves).join(" ");
        let names = if names.is_empty() { "no legal move" } else { &names };
        Ok(Answer::Words(format!("The {} on {square} has {names}", piece.kind())))
    }

    fn offer_draw(&mut self) -> Outcome {
        self.refuse_if_over()?;
        let offerer = *self.offer.insert(self.game.turn());
        let from = self.name(offerer);
        let to = self.name(!offerer);
        Ok(Answer::Words(format!("{from} offers a draw. {to}, type accept or decline.")))
    }

    fn save(&mut self, path: &Path, replace: bool) -> Outcome {
        let record = self.stored.updated(&self.game);
        let name = path.display();
        files::save(path, &record, replace).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => format!("{name} exists; type save! {name} to replace it"),
            // The message would name the temporary file.
            ErrorKind::NotFound | ErrorKind::PermissionDenied => {
                format!("cannot save {name}: its folder is missing or read-only")
            }
            _ => format!("cannot save {name}: {error}"),
        })?;
        self.stored = record;
        Ok(Answer::Words(printable(&format!("Saved {name}"))))
    }

    fn load(&mut self, path: &Path, number: u64) -> Outcome {
        let name = path.display();
        let (record, has_more) =
            files::load(path, number).map_err(|cause| format!("cannot load {name}: {cause}"))?;
        let game = record.to_game().map_err(|refusal| format!("cannot load {name}: {refusal}"))?;
        let warnings: Vec<_> =
            record.warnings().iter().map(|warning| format!("Warning: {warning}")).collect();
        self.lost_save = self.take_failed_save();
        (self.game, self.stored, self.offer) = (game, record, None);
        let more = if has_more {
            format!(". It has more: load {name} {}", number + 1)
        } else {
            String::new()
        };
        let loaded = format!("Loaded game {number} of {name}{more}");
        let lines: Vec<_> = warnings.iter().chain([&loaded]).map(|line| printable(line)).collect();
        Ok(Answer::BoardAndWords(lines.join("\n")))
    }

    fn refuse_if_over(&self) -> Result<(), GameError> {
        let status = self.game.status();
        if status.is_over() { Err(GameError::GameOver(status)) } else { Ok(()) }
    }

    fn name(&self, side: Color) -> String {
        match self.game.player(side) {
            name if name == side.to_string() => name.into(),
            name => format!("{} ({side})", printable(name)),
        }
    }
}
