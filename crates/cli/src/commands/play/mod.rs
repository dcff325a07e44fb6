mod command;
mod files;
mod table;

use std::io::{self, IsTerminal, Write};

use bitply_core::Color;
use bitply_game::Game;
use bitply_text::{Line, Lines, Normalized, TOO_LONG};
use command::{Command, HELP};
use table::{Answer, Table};

use crate::{
    failure::{Failure, Verdict},
    format::{BAD, FAINT, printable},
    position_args::PositionArgs,
};

#[derive(clap::Args)]
#[command(after_help = format!("At the prompt:\n{HELP}\n\nExamples:\n  bitply play --white Ann --black Ben\n  echo \"f3 e5 g4 Qh4\" | bitply play"))]
pub struct Args {
    /// White's name
    #[arg(long, value_name = "NAME", default_value = "White")]
    white: String,

    /// Black's name
    #[arg(long, value_name = "NAME", default_value = "Black")]
    black: String,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    if as_json {
        return Err(Failure::new("usage", "play has no JSON; programs use bitply serve"));
    }
    let mut game = Game::from_line(args.position.line()?);
    game.set_player(Color::White, &args.white).set_player(Color::Black, &args.black);
    let mut table = Table::new(game);
    table.draw(out)?;
    converse(&mut table, io::stdin().is_terminal(), out)?;
    match table.take_failed_save() {
        Some(cause) => Err(Failure::new("write_failed", format!("a game was not saved: {cause}"))),
        None => Ok(Verdict::Passed),
    }
}

fn converse(table: &mut Table, has_person: bool, out: &mut impl Write) -> Result<(), Failure> {
    let mut lines = Lines::new(Normalized::new(io::stdin().lock()));
    let mut warned = None;
    if has_person {
        writeln!(out, "{FAINT}Type a move, or help.{FAINT:#}")?;
    }
    loop {
        if has_person {
            write!(out, "{}", table.prompt())?;
        }
        out.flush()?;
        let line = lines.next_line().map_err(|error| {
            Failure::new("read_failed", format!("cannot read the input: {error}"))
        })?;
        let command = match line {
            None if has_person => writeln!(out).map(|()| Ok(Command::Quit))?,
            None => return Ok(()),
            Some(Line::TooLong) => Err(TOO_LONG.into()),
            Some(Line::Text(bytes)) => match String::from_utf8_lossy(bytes).trim() {
                line if line.is_empty() || line.starts_with('#') => continue,
                line => Command::read(line),
            },
        };
        let is_repeated = warned.take().is_some_and(|warned| command == Ok(warned));
        let mut is_warning = false;
        if let Ok(command) = &command {
            is_warning = has_person
                && !is_repeated
                && command.leaves_the_game()
                && table.has_unsaved_moves();
        }
        let answer = match command {
            Ok(command) if is_warning => {
                warned = Some(command);
                Ok(Answer::Words(
                    "This game is not saved. Type save FILE, or repeat the command to leave it."
                        .into(),
                ))
            }
            Ok(Command::Quit) => return Ok(()),
            Ok(command) => table.obey(command),
            Err(message) => Err(message.into()),
        };
        match answer {
            Ok(Answer::Board) => table.draw(out),
            Ok(Answer::Words(words)) => writeln!(out, "{words}"),
            Ok(Answer::BoardAndWords(words)) => {
                table.draw(out).and_then(|()| writeln!(out, "{words}"))
            }
            Err(refusal) => {
                writeln!(out, "{BAD}refused:{BAD:#} {}", printable(&refusal.to_string()))
            }
        }?;
    }
}
