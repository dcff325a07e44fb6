//! The seven variants.

mod calls;
mod counts;
mod endings;
mod formats;
mod games;
mod oracle;
mod rules;
mod spellings;

use bitply_core::{Position, Variant};
use bitply_tests::Sampler;

use crate::common::scaled;

fn variants() -> impl Iterator<Item = Variant> {
    Variant::ALL[1..].iter().copied()
}

/// A FEN or `startpos`, perhaps with `moves` after it.
fn read(variant: Variant, text: &str) -> Position {
    variant.read_position(text, false).unwrap()
}

/// At least `count` positions: half from whole random games, half from play after thick set-ups.
fn varied_positions(variant: Variant, count: usize) -> Vec<Position> {
    let mut sampler = Sampler::new(variant as u64);
    let mut positions = Vec::new();
    while positions.len() < scaled(count) {
        let (start, plies) = match positions.len() < scaled(count) / 2 {
            true => (sampler.variant_start(variant), 200),
            false => (sampler.thick_variant_position(variant), 3),
        };
        positions.push(start.clone());
        let line = sampler.playout(start, plies).into_iter();
        positions.extend(line.map(|(before, mv)| before.after(mv)));
    }
    positions
}
