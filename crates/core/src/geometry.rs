//! How pieces move, as data. Nothing here knows of turns, check or history.

use crate::{Bitboard, Color, PieceKind, Square, ray::ray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gait {
    Leap,
    Ride,
    Hop,
}

/// One way of moving: a step, in all its mirror images and rotations.
///
/// ```
/// use bitply_core::Movement;
///
/// const KNIGHT: Movement = Movement::leap(1, 2);
/// const ROOK: Movement = Movement::ride(0, 1);
/// const PAWN_CAPTURE: Movement = Movement::leap(1, 1).forward_only().captures_only();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Movement {
    step: (i8, i8),
    gait: Gait,
    moves: bool,
    captures: bool,
    forward_only: bool,
}

impl Movement {
    /// One step of `a` squares along one axis and `b` along the other, over anything between.
    ///
    /// # Panics
    /// If the step is (0, 0) or longer than the board. In a constant, that is a compile error.
    pub const fn leap(a: u8, b: u8) -> Movement {
        assert!(a < 8 && b < 8 && a + b > 0, "a step goes from 1 to 7 squares");
        let step = (a as i8, b as i8);
        Movement { step, gait: Gait::Leap, moves: true, captures: true, forward_only: false }
    }

    /// The step of [`Movement::leap`], repeated up to the first piece in the way.
    pub const fn ride(a: u8, b: u8) -> Movement {
        Movement { gait: Gait::Ride, ..Movement::leap(a, b) }
    }

    /// A ride that must first jump exactly one piece, of either colour.
    pub const fn hop(a: u8, b: u8) -> Movement {
        Movement { gait: Gait::Hop, ..Movement::leap(a, b) }
    }

    /// This movement, only to empty squares.
    pub const fn quiet_only(self) -> Movement {
        Movement { moves: true, captures: false, ..self }
    }

    /// This movement, only to capture.
    pub const fn captures_only(self) -> Movement {
        Movement { moves: false, captures: true, ..self }
    }

    /// This movement, only towards the enemy's back rank.
    pub const fn forward_only(self) -> Movement {
        Movement { forward_only: true, ..self }
    }

    /// One of the eight images of the step, as (rows, columns), unless it is ruled out.
    const fn direction(self, image: u8, color: Color) -> Option<(i8, i8)> {
        let (rows, columns) = if image & 1 == 0 { self.step } else { (self.step.1, self.step.0) };
        let rows = if image & 2 == 0 { rows } else { -rows };
        let columns = if image & 4 == 0 { columns } else { -columns };
        if self.forward_only && rows * color.forward() <= 0 { None } else { Some((rows, columns)) }
    }

    const fn reach_towards(self, from: Square, step: (i8, i8), occupied: Bitboard) -> Bitboard {
        match self.gait {
            Gait::Leap => ray(from, step, Bitboard::FULL),
            Gait::Ride => ray(from, step, occupied),
            Gait::Hop => {
                let screen = ray(from, step, occupied).bits() & occupied.bits();
                match Bitboard::from_bits(screen).first() {
                    Some(screen) => ray(screen, step, occupied),
                    None => Bitboard::EMPTY,
                }
            }
        }
    }

    const fn reach(self, from: Square, color: Color, occupied: Bitboard) -> u64 {
        let mut reach = 0;
        let mut image = 0;
        while image < 8 {
            if let Some(step) = self.direction(image, color) {
                reach |= self.reach_towards(from, step, occupied).bits();
            }
            image += 1;
        }
        reach
    }

    /// The piece that stops this movement short of `to`.
    fn blocker(self, from: Square, to: Square, color: Color, occupied: Bitboard) -> Option<Square> {
        if self.gait == Gait::Leap {
            return None;
        }
        (0..8).filter_map(|image| self.direction(image, color)).find_map(|step| {
            let path = ray(from, step, Bitboard::of(to));
            let stop = self.reach_towards(from, step, occupied) & occupied & path;
            (stop - to).first().filter(|_| path.contains(to))
        })
    }
}

/// A kind of piece: its letter, its name and how it moves. See [`PieceSet`](crate::PieceSet).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceDef {
    kind: PieceKind,
    name: &'static str,
    movements: &'static [Movement],
}

impl PieceDef {
    /// A piece that may make any one of `movements`. Messages call it `name`.
    ///
    /// # Panics
    /// If `letter` is not an ASCII letter. In a constant, that is a compile error.
    pub const fn new(letter: char, name: &'static str, movements: &'static [Movement]) -> PieceDef {
        let kind = PieceKind::from_letter(letter).expect("a piece's letter is from A to Z");
        PieceDef { kind, name, movements }
    }

    /// The kind that stands for this piece on a board and in moves.
    pub const fn kind(&self) -> PieceKind {
        self.kind
    }

    /// The name given at definition.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The squares on which the piece could capture.
    pub(crate) const fn attacks(&self, from: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let mut attacks = 0;
        let mut index = 0;
        while index < self.movements.len() {
            if self.movements[index].captures {
                attacks |= self.movements[index].reach(from, color, occupied);
            }
            index += 1;
        }
        Bitboard::from_bits(attacks)
    }

    /// The empty squares that the piece can move to.
    pub(crate) fn quiet_targets(&self, from: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let quiet = self.movements.iter().filter(|movement| movement.moves);
        let reach = quiet.fold(0, |reach, movement| reach | movement.reach(from, color, occupied));
        Bitboard::from_bits(reach) - occupied
    }

    /// A piece in the way of a move that the geometry would otherwise allow.
    pub(crate) fn blocker(
        &self,
        from: Square,
        to: Square,
        color: Color,
        occupied: Bitboard,
    ) -> Option<Square> {
        let capture = occupied.contains(to);
        self.movements
            .iter()
            .filter(|movement| if capture { movement.captures } else { movement.moves })
            .find_map(|movement| movement.blocker(from, to, color, occupied))
    }
}

const PAWN_STEP: Movement = Movement::leap(0, 1).forward_only().quiet_only();
const PAWN_CAPTURE: Movement = Movement::leap(1, 1).forward_only().captures_only();

/// In the order of [`PieceKind::STANDARD`]. The double push, en passant, promotion and castling
/// depend on more than geometry, so they are rules of the position.
pub(crate) const STANDARD: &[PieceDef; 6] = &[
    PieceDef::new('P', "pawn", &[PAWN_STEP, PAWN_CAPTURE]),
    PieceDef::new('N', "knight", &[Movement::leap(1, 2)]),
    PieceDef::new('B', "bishop", &[Movement::ride(1, 1)]),
    PieceDef::new('R', "rook", &[Movement::ride(0, 1)]),
    PieceDef::new('Q', "queen", &[Movement::ride(1, 1), Movement::ride(0, 1)]),
    PieceDef::new('K', "king", &[Movement::leap(1, 1), Movement::leap(0, 1)]),
];
