use bitply_core::Move;

/// Moves in the order of a key. Moves with the same key keep their order.
pub fn sorted_moves(moves: &[Move], key: fn(Move) -> u16) -> impl Iterator<Item = Move> {
    let keyed = moves.iter().zip(0..).map(|(&mv, index)| u32::from(key(mv)) << 16 | index);
    let mut order: Vec<_> = keyed.collect();
    order.sort_unstable();
    order.into_iter().map(|entry| moves[usize::from(entry as u16)])
}

/// The order of a state's legal moves: by origin, and then by target.
pub fn by_squares(mv: Move) -> u16 {
    u16::from_be_bytes([mv.from() as u8, mv.to() as u8])
}
