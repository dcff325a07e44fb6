//! The positions that a sweep asks about.

mod random;

use bitply_core::{NAMED_POSITIONS, Position, Ruleset, Variant};
pub use random::random_positions;

use crate::Error;

/// The built-in positions of a variant, from the plainest rule to the rarest. For Chess960,
/// only the Chess960 ones.
pub fn tricky_positions(ruleset: Ruleset) -> Result<Vec<Position>, Error> {
    let variant = ruleset.variant();
    let lines = |text: &'static str| text.lines().filter(|line| !line.starts_with('#'));
    let own = lines(include_str!("tricky_variants.txt"))
        .filter_map(|line| line.strip_prefix(variant.name()));
    // The positions of standard chess cannot arise in Horde or Racing Kings.
    let is_like_chess = !matches!(variant, Variant::Horde | Variant::RacingKings);
    let named = NAMED_POSITIONS.iter().map(|&(name, _)| name).filter(|&name| name != "startpos");
    let usual = lines(include_str!("tricky.txt")).chain(named);
    let usual = usual.filter(|&fen| is_like_chess || fen == "startpos");
    let mut positions = own
        .chain(usual)
        .map(|fen| ruleset.read_position(fen))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| Error::new("bad_fen", error.to_string()))?;
    positions.retain(|position| position.ruleset() == ruleset && position.variant_end().is_none());
    Ok(positions)
}
