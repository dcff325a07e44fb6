//! Whether what is left of the horde could mate, with Black's help.
//!
//! A small horde mates only a king that its own pieces hem in. The mating patterns are those that
//! Steve Papazis listed for Lichess, in `horde-insufficient-material-tests`.

use crate::{Bitboard, Color, PieceKind, Position};

pub(super) fn can_mate(position: &Position) -> bool {
    let of = |color| PieceKind::STANDARD.map(|kind: PieceKind| position.by_piece(kind.of(color)));
    let [pawns, knights, bishops, rooks, queens, _] = of(Color::White);
    let shade = if bishops.meets(Bitboard::DARK) { Bitboard::DARK } else { !Bitboard::DARK };
    let horde = [pawns, knights, rooks, queens, bishops - shade].map(Bitboard::len);
    // A third bishop on squares of one colour covers nothing more.
    let same_bishops = (bishops & shade).len().min(2);

    // From here on the pieces are Black's. A pawn can stand in for any piece, since it can promote.
    let [pawns, knights, bishops, rooks, queens, _] = of(Color::Black);
    let any = knights | bishops | rooks | queens;
    let (opposite, unlike) = (bishops - shade, any - (bishops & shade));
    let has = |blockers: &[Bitboard]| has_one_of_each(blockers, pawns);
    let queen_mates = has(&[rooks]) || has(&[opposite; 2]) || has(&[bishops & shade; 2]);
    // The squares around a cornered king have room for one bishop of each colour.
    let spare_bishops = opposite.without_first() | (bishops & shade).without_first();
    let smother = [knights | bishops, knights | rooks, any].map(|pieces| pieces - spare_bishops);
    let knight_mates = has(&smother);

    // Pawns, knights, rooks, queens, bishops on the other colour; and bishops on `shade`.
    match (horde, same_bishops) {
        ([0, 0, 0, 0, 0], 0) => false,
        ([1, 0, 0, 0, 0], 0) => queen_mates || knight_mates,
        ([0, 1, 0, 0, 0], 0) => knight_mates,
        ([0, 0, 1, 0, 0], 0) => has(&[rooks, knights]),
        ([0, 0, 0, 1, 0], 0) => queen_mates,
        ([0, 0, 0, 0, 0], 1) => has(&[opposite; 2]),
        ([0, 2, 0, 0, 0], 0) => has(&[knights | bishops]),
        ([0, 1, 0, 0, 0], 1) => has(&[opposite]) || has(&[unlike; 2]),
        ([0, 0, 1, 0, 0], 1) => has(&[unlike]),
        ([0, 0, 0, 0, 1], 1) => has(&[bishops]) || has(&[knights, rooks | queens]),
        ([0, 0, 0, 0, 0], 2) => has(&[opposite | knights; 2]),
        ([0, 1, 0, 0, 0], 2) => has(&[any]),
        _ => true,
    }
}

/// Whether a different piece can be taken from each set, or a pawn in its place. By Hall's theorem,
/// that is so if every choice of sets has as many pieces as sets.
fn has_one_of_each(sets: &[Bitboard], pawns: Bitboard) -> bool {
    (1..1_u32 << sets.len()).all(|choice| {
        let chosen = sets.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1);
        chosen.fold(pawns, |pieces, (_, &set)| pieces | set).len() >= choice.count_ones() as usize
    })
}
