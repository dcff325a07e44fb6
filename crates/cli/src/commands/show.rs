use std::io::{self, Write};

use bitply_core::{Color, Move};
use bitply_game::{Game, Status};

use crate::{
    failure::{Failure, Verdict},
    format::{fen_with_variant, field, wrapped_field},
    position_args::PositionArgs,
    view::{diagram, state, svg},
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
    let (start, moves) = args.position.line()?;
    let mut game = Game::from_position(start);
    // Draws by rule are reported here, but stop no move.
    game.set_null_moves(true).set_automatic_draws(false);
    for mv in moves {
        game.play(mv).map_err(|refusal| Failure::new(refusal.code(), refusal))?;
    }
    let mut legal = game.legal_moves();
    legal.sort_by_key(|&mv| game.position().uci(mv));
    game.set_automatic_draws(true);

    match (as_json, args.svg) {
        (true, true) => return Err(Failure::new("usage", "choose one of --json and --svg")),
        (true, false) => writeln!(out, "{}", state::state(&game, &legal))?,
        (false, true) => svg::draw(out, game.position(), game.last_move())?,
        (false, false) => write_text(out, &game, &legal)?,
    }
    Ok(Verdict::Passed)
}

fn write_text(out: &mut impl Write, game: &Game, legal: &[Move]) -> io::Result<()> {
    let position = game.position();
    diagram::draw(out, position, game.last_move())?;
    writeln!(out)?;
    field(out, "Position", fen_with_variant(position))?;
    field(out, "Status", status_in_words(game))?;
    if !game.history().is_empty() {
        let played =
            state::replay(game).enumerate().map(|(index, (before, mv))| match before.turn() {
                Color::White => format!("{}. {}", before.fullmove_number(), before.san(mv)),
                Color::Black if index == 0 => {
                    format!("{}... {}", before.fullmove_number(), before.san(mv))
                }
                Color::Black => before.san(mv).to_string(),
            });
        wrapped_field(out, "Played", played)?;
    }
    let mut names: Vec<_> = legal.iter().map(|&mv| position.san(mv).to_string()).collect();
    names.sort();
    match names.len() {
        0 => field(out, "Legal", "none"),
        count => wrapped_field(out, &format!("Legal {count}"), names),
    }
}

fn status_in_words(game: &Game) -> String {
    let mut words = match (game.status(), game.winner()) {
        (Status::Ongoing, _) => format!("{} to move", game.turn()),
        (Status::Check, _) => format!("{} to move, in check", game.turn()),
        (status, Some(winner)) => format!("{winner} wins by {status}"),
        (status, None) => status.to_string(),
    };
    for claim in game.claimable_draws() {
        words += &format!("; a draw can be claimed by {claim}");
    }
    words
}
