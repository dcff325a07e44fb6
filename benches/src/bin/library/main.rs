//! Races the library against the other Rust crates, and prints rows of a Markdown table.
//! `compare` builds and runs this once for each set of compiler flags.

mod crates;
mod search;
mod variants;

use bitply_benches::{Entrant, Outcome, REFERENCE, geometric_mean, race, varied_positions};
use crates::{Bitply, Chess, ChessCrate, CozyChess, Gigachess, Shakmaty, full_perft, list_perft};
use search::{Searchable, Searcher};

const ROUNDS: usize = 15;
const LIST_PASSES: usize = 50;
/// For each reference position, a depth that takes a few hundred thousand nodes.
const SEARCH_DEPTHS: [u8; 4] = [7, 6, 9, 6];

fn list<C: ChessCrate + 'static>(fens: &[String]) -> Entrant<'static> {
    let boards: Vec<_> = fens.iter().map(|fen| C::board(fen)).collect();
    let pass = move || boards.iter().map(C::list).sum::<usize>() as u128;
    (C::NAME.into(), Box::new(move || Ok((0..LIST_PASSES).map(|_| pass()).sum())))
}

/// `makes_leaves` chooses between the two kinds of perft.
fn perft<C: ChessCrate + 'static>(fen: &str, depth: u32, makes_leaves: bool) -> Entrant<'static> {
    let mut board = C::board(fen);
    let count = if makes_leaves { full_perft::<C> } else { list_perft::<C> };
    (C::NAME.into(), Box::new(move || Ok(count(&mut board, depth).into())))
}

fn search<C: Searchable + 'static>(fen: &str, depth: u8) -> Entrant<'static> {
    let board = C::board(fen);
    let mut searcher = Searcher::new();
    (C::NAME.into(), Box::new(move || Ok(searcher.search::<C>(&board, depth).into())))
}

/// `times` has ours first. Returns our lead over the fastest peer.
fn print_row(work: &str, items: f64, times: &[f64]) -> f64 {
    let cells: String = times.iter().map(|time| format!(" {:.1} |", time * 1e9 / items)).collect();
    let best_peer = times[1..].iter().copied().fold(f64::MAX, f64::min);
    println!("| {work} |{cells} **{:.2}x** |", best_peer / times[0]);
    best_peer / times[0]
}

fn main() -> Outcome<()> {
    match std::env::args().nth(1).as_deref() {
        Some("search") => search_table(),
        Some("variants") => variants::table(),
        _ => generation_table(),
    }
}

fn search_table() -> Outcome<()> {
    let names = [Bitply::NAME, Gigachess::NAME, Shakmaty::NAME, CozyChess::NAME].join(" | ");
    println!("| Nanoseconds a node | {names} | against the fastest |\n|---|--:|--:|--:|--:|--:|");
    let mut leads = Vec::new();
    for ((name, fen, _), depth) in REFERENCE.into_iter().zip(SEARCH_DEPTHS) {
        let entrants =
            [search::<Bitply>, search::<Gigachess>, search::<Shakmaty>, search::<CozyChess>];
        let (nodes, times) = race(&mut entrants.map(|entrant| entrant(fen, depth)), ROUNDS)?;
        leads.push(print_row(&format!("{name}, depth {depth}"), nodes as f64, &times));
    }
    println!("| mean | | | | | **{:.2}x** |", geometric_mean(&leads));
    Ok(())
}

fn generation_table() -> Outcome<()> {
    let names =
        [Bitply::NAME, Gigachess::NAME, Shakmaty::NAME, CozyChess::NAME, Chess::NAME].join(" | ");
    println!("| Nanoseconds | {names} | against the fastest |\n|---|--:|--:|--:|--:|--:|--:|");

    let fens: Vec<_> =
        varied_positions().iter().map(|position| position.fen().to_string()).collect();
    let entrants =
        [list::<Bitply>, list::<Gigachess>, list::<Shakmaty>, list::<CozyChess>, list::<Chess>];
    let (_, times) = race(&mut entrants.map(|entrant| entrant(&fens)), ROUNDS)?;
    print_row("fill one move list", (fens.len() * LIST_PASSES) as f64, &times);

    let entrants = [
        perft::<Bitply>,
        perft::<Gigachess>,
        perft::<Shakmaty>,
        perft::<CozyChess>,
        perft::<Chess>,
    ];
    for (work, makes_leaves) in [("list one leaf", false), ("make one leaf", true)] {
        let mut leads = Vec::new();
        for (name, fen, depth) in REFERENCE {
            let mut entrants = entrants.map(|entrant| entrant(fen, depth - 2, makes_leaves));
            let (leaves, times) = race(&mut entrants, ROUNDS)?;
            let title = format!("{work}, {name}, depth {}", depth - 2);
            leads.push(print_row(&title, leaves as f64, &times));
        }
        println!("| {work}, mean | | | | | | **{:.2}x** |", geometric_mean(&leads));
    }
    Ok(())
}
