//! The eight directions, and whole sets of squares moved along them.

use crate::{Bitboard, Color, Square};

/// A step to a neighbouring square. North is towards rank 8, and east towards the h-file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// The way that one side's pawns move.
    #[inline]
    pub const fn forward(color: Color) -> Direction {
        match color {
            Color::White => Direction::North,
            Color::Black => Direction::South,
        }
    }

    /// What the step adds to a square's index, and the squares that it can land on.
    #[inline]
    const fn step(self) -> (i8, u64) {
        const NORTHWARD: u64 = !Bitboard::rank_of(Square::A1).bits();
        const SOUTHWARD: u64 = !Bitboard::rank_of(Square::A8).bits();
        const EASTWARD: u64 = !Bitboard::file_of(Square::A1).bits();
        const WESTWARD: u64 = !Bitboard::file_of(Square::H1).bits();
        match self {
            Direction::North => (8, NORTHWARD),
            Direction::NorthEast => (9, NORTHWARD & EASTWARD),
            Direction::East => (1, EASTWARD),
            Direction::SouthEast => (-7, SOUTHWARD & EASTWARD),
            Direction::South => (-8, SOUTHWARD),
            Direction::SouthWest => (-9, SOUTHWARD & WESTWARD),
            Direction::West => (-1, WESTWARD),
            Direction::NorthWest => (7, NORTHWARD & WESTWARD),
        }
    }
}

impl Bitboard {
    /// Each square moved one step. Those that would leave the board are dropped.
    #[inline]
    #[must_use]
    pub const fn shift(self, direction: Direction) -> Bitboard {
        let (offset, landings) = direction.step();
        Bitboard::from_bits(self.bits().rotate_left(offset as u32) & landings)
    }

    /// Each square, and all those beyond it up to the edge.
    ///
    /// ```
    /// use bitply_core::{Color, Direction, PieceKind, Position, Square, attacks};
    ///
    /// let position = Position::from_fen("4k3/2p5/8/3P3P/8/8/8/4K3 w")?;
    /// let [white, black] = Color::ALL.map(|color| position.by_piece(PieceKind::PAWN.of(color)));
    /// let guarded = black.shift(Direction::South) | attacks::pawns(Color::Black, black);
    /// let passed = white - guarded.fill(Direction::South);
    /// assert_eq!(passed, Square::H5.into());
    /// # Ok::<(), bitply_core::FenError>(())
    /// ```
    #[inline]
    #[must_use]
    pub const fn fill(self, direction: Direction) -> Bitboard {
        let (offset, mut landings) = direction.step();
        let mut filled = self.bits();
        // Kogge-Stone: steps of 1, 2 and 4 squares reach any distance up to 7.
        let mut distance = 1;
        while distance <= 4 {
            let turn = (offset * distance) as u32;
            filled |= filled.rotate_left(turn) & landings;
            landings &= landings.rotate_left(turn);
            distance *= 2;
        }
        Bitboard::from_bits(filled)
    }
}
