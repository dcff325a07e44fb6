//! Prints `perft-data/generated.epd`: seeded positions, counted by the plain generator.

use bitply_core::{Color, PieceKind, Position};
use bitply_perft::{Counter, Method, Options, PerftError, Progress};
use bitply_tests::Sampler;

/// Stockfish confirms the counts, and it has no room for more material than a game can have.
fn suits_an_engine(position: &Position) -> bool {
    let fits = |color| {
        position.by_color(color).len() <= 16
            && position.by_piece(PieceKind::PAWN.of(color)).len() <= 8
    };
    Color::ALL.into_iter().all(fits)
        && position.checkers().len() < 2
        && position.legal_move_count() > 0
}

fn main() -> Result<(), PerftError> {
    let mut sampler = Sampler::new(2026);
    let counter = Counter::new(Options::new().method(Method::Reference))?;
    let positions = (0..).map(|number| {
        let start = if number % 2 == 0 { sampler.start() } else { sampler.thick_position() };
        if number % 2 == 0 { sampler.game_position(start) } else { start }
    });
    for position in positions.filter(suits_an_engine).take(200) {
        let fen = position.fen().with_skipped_square();
        print!("{}", if position.is_chess960() { fen.with_castling_files() } else { fen });
        for depth in 1..=4 {
            print!(" ;D{depth} {}", counter.count(&position, depth, &Progress::new())?);
        }
        println!();
    }
    Ok(())
}
