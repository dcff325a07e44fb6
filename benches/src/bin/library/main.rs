//! Races the library against the other Rust crates, and prints rows of a Markdown table.
//! `compare` builds and runs this once for each set of compiler flags.

mod crates;

use bitply_benches::{Entrant, Outcome, REFERENCE, race, varied_positions};
use crates::{Bitply, Chess, ChessCrate, CozyChess, Shakmaty};

const ROUNDS: usize = 15;
const LIST_PASSES: usize = 50;

fn list<C: ChessCrate + 'static>(fens: &[String]) -> Entrant<'static> {
    let boards: Vec<_> = fens.iter().map(|fen| C::board(fen)).collect();
    let pass = move || boards.iter().map(C::list).sum::<usize>() as u128;
    (C::NAME.into(), Box::new(move || Ok((0..LIST_PASSES).map(|_| pass()).sum())))
}

fn full<C: ChessCrate + 'static>(fen: &str, depth: u32) -> Entrant<'static> {
    let board = C::board(fen);
    (C::NAME.into(), Box::new(move || Ok(C::full(&board, depth).into())))
}

/// `times` has ours first.
fn print_row(work: &str, items: f64, times: &[f64]) {
    let cells: String = times.iter().map(|time| format!(" {:.1} |", time * 1e9 / items)).collect();
    let best_peer = times[1..].iter().copied().fold(f64::MAX, f64::min);
    println!("| {work} |{cells} **{:.2}x** |", best_peer / times[0]);
}

fn main() -> Outcome<()> {
    let names = [Bitply::NAME, Shakmaty::NAME, CozyChess::NAME, Chess::NAME].join(" | ");
    println!("| Nanoseconds | {names} | against the fastest |\n|---|--:|--:|--:|--:|--:|");

    let fens: Vec<_> =
        varied_positions().iter().map(|position| position.fen().to_string()).collect();
    let entrants = [list::<Bitply>, list::<Shakmaty>, list::<CozyChess>, list::<Chess>];
    let (_, times) = race(&mut entrants.map(|entrant| entrant(&fens)), ROUNDS)?;
    print_row("fill one move list", (fens.len() * LIST_PASSES) as f64, &times);

    for (name, fen, depth) in REFERENCE {
        let entrants = [full::<Bitply>, full::<Shakmaty>, full::<CozyChess>, full::<Chess>];
        let (leaves, times) = race(&mut entrants.map(|entrant| entrant(fen, depth - 2)), ROUNDS)?;
        print_row(&format!("make one leaf, {name} {}", depth - 2), leaves as f64, &times);
    }
    Ok(())
}
