//! Checks timeouts against the two data sets of Miguel Ambrona's D3-Chess.
//!
//! `cargo run --example timeouts -p bitply-tests -- UNWINNABLE WHO_CAN_MATE`
//!
//! Each line of the first file is a FEN whose side to move lost on time, but could not be mated.
//! Each line of the second starts with the sides that can mate: `WB`, `W-`, `-B` or `--`.

use std::{env, error::Error, fs};

use bitply_core::{Color, Position};
use bitply_game::Game;

fn can_win(fen: &str, side: Color) -> Result<bool, Box<dyn Error>> {
    let position = Position::from_fen(fen).map_err(|error| format!("{fen}: {error}"))?;
    let mut game = Game::from_position(position);
    if !game.set_automatic_draws(false).status().is_over() {
        game.time_out(!side)?;
    }
    Ok(game.winner() == Some(side))
}

fn main() -> Result<(), Box<dyn Error>> {
    let files: Vec<_> = env::args().skip(1).map(fs::read_to_string).collect::<Result<_, _>>()?;
    let [unwinnable, who_can_mate] = &files[..] else { return Err("give both files".into()) };

    let mut drawn = 0;
    for fen in unwinnable.lines() {
        drawn += usize::from(!can_win(fen, !Position::from_fen(fen)?.turn())?);
    }
    let games = unwinnable.lines().count();
    println!("{drawn} of {games} unwinnable timeouts are drawn");
    assert!(games > 0 && 100 * drawn >= 99 * games, "fewer than 99% are drawn");

    let (mut able, mut unable, mut proved) = (0, 0, 0);
    for line in who_can_mate.lines() {
        let (sides, fen) = line.split_once(' ').ok_or("a line has no FEN")?;
        for (side, letter) in [(Color::White, 'W'), (Color::Black, 'B')] {
            let wins = can_win(fen, side)?;
            if sides.contains(letter) {
                assert!(wins, "a draw is given, but {side} can mate in {fen}");
                able += 1;
            } else {
                unable += 1;
                proved += usize::from(!wins);
            }
        }
    }
    println!("all {able} sides that can mate win; {proved} of {unable} that cannot are proved so");
    assert!(able > 0);
    Ok(())
}
