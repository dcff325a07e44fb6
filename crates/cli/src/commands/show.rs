use std::io::{self, Write};

use bitply_core::{Color, Move};
use bitply_game::Game;
use bitply_glue::States;

use crate::{
    diagram,
    failure::{Failure, Verdict},
    format::{fen_with_variant, field, wrapped_field},
    narration,
    position_args::PositionArgs,
};

const EXAMPLES: &str = "\
Examples:
  bitply show --moves \"1. e4 e5 2. Nf3\"
  bitply show --fen kiwipete --json
  bitply show --moves \"f3 e5 g4 Qh4\" --svg > mate.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Draw the board as SVG
    #[arg(long)]
    svg: bool,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    let game = Game::from_line(args.position.line()?);
    // Draws by rule are reported here, but stop no move.
    let legal = game.position().legal_moves();

    match (as_json, args.svg) {
        (true, true) => return Err(Failure::new("usage", "choose one of --json and --svg")),
        (true, false) => writeln!(out, "{}", States::default().of(&game, &legal))?,
        (false, true) => write!(out, "{}", game.position().svg(game.last_move()))?,
        (false, false) => write_text(out, &game, &legal)?,
    }
    Ok(Verdict::Passed)
}

fn write_text(out: &mut impl Write, game: &Game, legal: &[Move]) -> io::Result<()> {
    let position = game.position();
    diagram::draw(out, position, game.last_move(), Color::White)?;
    writeln!(out)?;
    field(out, "Position", fen_with_variant(position))?;
    field(out, "Status", narration::status(game))?;
    if !game.history().is_empty() {
        wrapped_field(out, "Played", narration::history(game, 0))?;
    }
    let names = narration::sorted_san(position, legal);
    match names.len() {
        0 => field(out, "Legal", "none"),
        count => wrapped_field(out, &format!("Legal {count}"), names),
    }
}
