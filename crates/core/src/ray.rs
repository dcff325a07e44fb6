use crate::{Bitboard, Square};

/// The squares reached from `from` by repeating a step of (rows, columns), up to and including
/// the first occupied one. A step of (0, 0) reaches nothing.
pub const fn ray(from: Square, step: (i8, i8), occupied: Bitboard) -> Bitboard {
    let mut reached = 0;
    let mut square = from;
    while let Some(next) = square.offset(step.0, step.1)
        && next.index() != from.index()
    {
        square = next;
        reached |= Bitboard::of(square).bits();
        if occupied.contains(square) {
            break;
        }
    }
    Bitboard::from_bits(reached)
}
