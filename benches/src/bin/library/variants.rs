//! Perft in the variants, against shakmaty's own, on one thread with no cache.

use bitply_benches::{Entrant, Outcome, geometric_mean, race};
use bitply_core::{Position, Variant};
use bitply_perft::{Counter, Options, Progress, suite::Suite};
use shakmaty::{CastlingMode, fen::Fen, variant::VariantPosition};

const ROUNDS: usize = 3;
/// The start and two middlegames, which come first in each file of known counts.
const POSITIONS: usize = 3;

pub fn table() -> Outcome<()> {
    println!(
        "| Millions of leaves a second: bitply / shakmaty | start | middlegame 1 | middlegame 2 | mean |"
    );
    println!("|---|--:|--:|--:|--:|");
    let counter = Counter::new(Options::new().threads(1))?;
    let mut means = Vec::new();
    for &variant in &Variant::ALL[1..] {
        print!("| {} |", variant.title());
        let mut leads = Vec::new();
        for (position, depth) in work(variant)? {
            let ours = || Ok(counter.count(&position, depth, &Progress::new())?);
            let entrants = &mut [("bitply".into(), Box::new(ours) as _), peer(&position, depth)?];
            let (leaves, times) = race(entrants, ROUNDS)?;
            let [ours, theirs] = [0, 1].map(|entrant| leaves as f64 / times[entrant] / 1e6);
            print!(" {ours:.0} / {theirs:.0} ({:.1}x) |", ours / theirs);
            leads.push(ours / theirs);
        }
        means.push(geometric_mean(&leads));
        println!(" **{:.1}x** |", geometric_mean(&leads));
    }
    println!("| all seven | | | | **{:.1}x** |", geometric_mean(&means));
    Ok(())
}

/// Each position, with the depth of its deepest known count.
fn work(variant: Variant) -> Outcome<Vec<(Position, u32)>> {
    let path = format!("{}/../perft-data/variants/{variant}.epd", env!("CARGO_MANIFEST_DIR"));
    let counts =
        Suite::new(std::fs::File::open(path)?).variant(variant).collect::<Result<Vec<_>, _>>()?;
    let deepest = counts.chunk_by(|_, next| !next.is_first()).filter_map(<[_]>::last);
    Ok(deepest.take(POSITIONS).map(|known| (known.position().clone(), known.depth())).collect())
}

/// shakmaty is given its own type for the variant, which is faster than its enum of them all.
fn peer(position: &Position, depth: u32) -> Outcome<Entrant<'static>> {
    let variant = shakmaty::variant::Variant::from_uci(position.variant().name())?;
    let setup = position.fen().to_string().parse::<Fen>()?.into_setup();
    let position = VariantPosition::from_setup(variant, setup, CastlingMode::Standard)?;
    let count = move || match &position {
        VariantPosition::Chess(position) => shakmaty::perft(position, depth),
        VariantPosition::Crazyhouse(position) => shakmaty::perft(position, depth),
        VariantPosition::Atomic(position) => shakmaty::perft(position, depth),
        VariantPosition::Antichess(position) => shakmaty::perft(position, depth),
        VariantPosition::Horde(position) => shakmaty::perft(position, depth),
        VariantPosition::ThreeCheck(position) => shakmaty::perft(position, depth),
        VariantPosition::KingOfTheHill(position) => shakmaty::perft(position, depth),
        VariantPosition::RacingKings(position) => shakmaty::perft(position, depth),
    };
    Ok(("shakmaty".into(), Box::new(move || Ok(count().into()))))
}
