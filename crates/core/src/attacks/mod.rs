//! The squares that each standard piece attacks.
//!
//! One helper, [`ray`], defines how everything slides. All tables are computed from it at compile
//! time, so there is no start-up call. A slider's attacks include the first piece in its way,
//! whatever that piece's colour.
//!
//! ```
//! use bitply_core::{Bitboard, Square, attacks};
//!
//! let blocker = Bitboard::of(Square::A3);
//! assert!(attacks::rook(Square::A1, blocker).contains(Square::A3));
//! assert!(!attacks::rook(Square::A1, blocker).contains(Square::A4));
//! ```

mod kindergarten;
mod lines;
#[cfg(target_pointer_width = "64")]
mod magic;

pub use crate::ray::ray;
#[cfg(not(target_pointer_width = "64"))]
pub use kindergarten::bishop;
pub use kindergarten::rook;
pub use lines::{between, line};
#[cfg(target_pointer_width = "64")]
pub use magic::bishop;

use crate::{Bitboard, Color, Direction, PieceKind, Square, geometry};

pub(crate) const fn on_empty_board(kind: PieceKind, color: Color) -> [Bitboard; 64] {
    let definition = &geometry::STANDARD[kind.index()];
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 {
        table[index] = definition.attacks(Square::ALL[index], color, Bitboard::EMPTY);
        index += 1;
    }
    table
}

static PAWN: [[Bitboard; 64]; 2] =
    [on_empty_board(PieceKind::PAWN, Color::White), on_empty_board(PieceKind::PAWN, Color::Black)];
static KNIGHT: [Bitboard; 64] = on_empty_board(PieceKind::KNIGHT, Color::White);
/// The last entry is empty, for a side that has no king.
static KING: [Bitboard; 65] = {
    let mut table = [Bitboard::EMPTY; 65];
    table.split_at_mut(64).0.copy_from_slice(&on_empty_board(PieceKind::KING, Color::White));
    table
};
static DIAGONALS: [Bitboard; 64] = on_empty_board(PieceKind::BISHOP, Color::White);
static ORTHOGONALS: [Bitboard; 64] = on_empty_board(PieceKind::ROOK, Color::White);

/// The squares on which a pawn of this colour captures.
#[inline]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// The squares on which any of a set of pawns of this colour captures.
#[inline]
pub fn pawns(color: Color, from: Bitboard) -> Bitboard {
    let ahead = from.shift(Direction::forward(color));
    ahead.shift(Direction::West) | ahead.shift(Direction::East)
}

/// The squares that a knight attacks.
#[inline]
pub fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

/// The squares that a king attacks.
#[inline]
pub fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

/// The squares that the one king in a set attacks. Horde's White has none.
#[inline]
pub(crate) fn king_if_any(king: Bitboard) -> Bitboard {
    KING[king.bits().trailing_zeros() as usize]
}

/// The squares that a queen attacks.
#[inline]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

#[inline]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    DIAGONALS[from.index()]
}

#[inline]
pub(crate) fn orthogonals(from: Square) -> Bitboard {
    ORTHOGONALS[from.index()]
}

/// The captures of a whole set of pawns: towards the a-file, and towards the h-file.
#[inline]
pub(crate) fn pawn_wings(color: Color, pawns: Bitboard) -> [Bitboard; 2] {
    [
        (pawns - Bitboard::file_of(Square::A1)).shifted(color.forward() - 1),
        (pawns - Bitboard::file_of(Square::H1)).shifted(color.forward() + 1),
    ]
}

/// The attacks of a whole set of knights.
#[inline]
pub(crate) fn knight_spread(knights: Bitboard) -> Bitboard {
    let knights = knights.bits();
    let one_file = knights << 1 & 0xfefe_fefe_fefe_fefe | knights >> 1 & 0x7f7f_7f7f_7f7f_7f7f;
    let two_files = knights << 2 & 0xfcfc_fcfc_fcfc_fcfc | knights >> 2 & 0x3f3f_3f3f_3f3f_3f3f;
    Bitboard::from_bits(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}

#[test]
fn each_slider_table_gives_the_rays_for_every_occupancy() {
    type LookUp = fn(Square, Bitboard) -> Bitboard;
    let sliders: [(_, LookUp); 3] = [
        (PieceKind::BISHOP, bishop),
        (PieceKind::BISHOP, kindergarten::bishop),
        (PieceKind::ROOK, rook),
    ];
    for (kind, look_up) in sliders {
        let by_rays =
            |from, occupied| geometry::STANDARD[kind.index()].attacks(from, Color::White, occupied);
        for from in Square::ALL {
            let reach = by_rays(from, Bitboard::EMPTY);
            let mut blockers = Bitboard::EMPTY;
            for _ in 0..1 << reach.len() {
                let attacks = look_up(from, blockers | !reach);
                assert_eq!(attacks, by_rays(from, blockers), "{kind:?} on {from}");
                blockers = Bitboard::from_bits(blockers.bits().wrapping_sub(reach.bits())) & reach;
            }
        }
    }
}
