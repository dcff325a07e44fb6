//! Seeded positions of the variants.

use bitply_core::{Bitboard, Color, PieceKind, Position, Setup, Square, Variant, attacks};
use rand::RngExt;

use crate::Sampler;

impl Sampler {
    /// A variant's usual start, or one time in four a Chess960 start.
    pub fn variant_start(&mut self, variant: Variant) -> Position {
        let number = self.0.random_range(0..4 * 960);
        variant.chess960(number).unwrap_or_else(|| variant.startpos())
    }

    /// [`Sampler::thick_position`] for a variant, with pockets, promoted pieces and checks given.
    pub fn thick_variant_position(&mut self, variant: Variant) -> Position {
        loop {
            let setup = self.thick_setup();
            if let Some(position) = self.adapted(setup, variant, 3) {
                return position;
            }
        }
    }

    /// A position with a few pieces, in which a side may lack the material to win.
    pub fn small_ending(&mut self, variant: Variant) -> Position {
        self.small_ending_within(variant, &Square::ALL)
    }

    /// The same, with Black's pieces in a corner, where the mates with little material are.
    pub fn cornered_ending(&mut self, variant: Variant) -> Position {
        use Square::*;
        self.small_ending_within(variant, &[A8, B8, A7, B7])
    }

    /// Black's pieces stand on the given squares.
    fn small_ending_within(&mut self, variant: Variant, black_squares: &[Square]) -> Position {
        use PieceKind as Kind;
        const KINDS: [Kind; 8] = [
            Kind::PAWN,
            Kind::KNIGHT,
            Kind::KNIGHT,
            Kind::BISHOP,
            Kind::BISHOP,
            Kind::BISHOP,
            Kind::ROOK,
            Kind::QUEEN,
        ];
        loop {
            let mut setup = Setup::empty();
            setup.set_turn(self.pick(&Color::ALL));
            for color in Color::ALL {
                let squares = if color == Color::Black { black_squares } else { &Square::ALL };
                let most = self.pick(&[1, 2, 5]);
                for _ in 0..self.0.random_range(0..=most) {
                    setup.put(self.pick(squares), self.pick(&KINDS).of(color));
                }
                setup.put(self.pick(squares), Kind::KING.of(color));
            }
            if let Some(position) = self.adapted(setup, variant, 1) {
                return position;
            }
        }
    }

    /// Moves the king of the side that waits next to the other one.
    fn make_kings_touch(&mut self, setup: &mut Setup) -> Option<()> {
        let [mover, waiting] = [setup.turn(), !setup.turn()].map(|color| PieceKind::KING.of(color));
        let find =
            |king| Square::ALL.into_iter().find(|&square| setup.piece_at(square) == Some(king));
        let (anchor, from) = find(mover).zip(find(waiting))?;
        let to = self.free_square(setup, attacks::king(anchor))?;
        let rights = setup.castling_rooks() - Bitboard::rank_of(from);
        setup.remove(from).put(to, waiting).set_castling_rooks(rights);
        Some(())
    }

    /// Takes away what the variant cannot have, and adds what only it has.
    fn adapted(
        &mut self,
        mut setup: Setup,
        variant: Variant,
        most_pocketed: u8,
    ) -> Option<Position> {
        for square in Square::ALL {
            let Some(piece) = setup.piece_at(square) else { continue };
            match (variant, piece.letter()) {
                (Variant::RacingKings, 'P' | 'p') => setup.remove(square).set_skipped_square(None),
                (Variant::Horde, 'K') if square.rank() == 1 => {
                    setup.put(square, PieceKind::PAWN.of(Color::White))
                }
                (Variant::Horde, 'K') => setup.remove(square),
                (Variant::Antichess, 'K' | 'k') if self.0.random_bool(0.5) => setup.remove(square),
                (Variant::Antichess, 'Q' | 'q') => {
                    setup.put(square, PieceKind::KING.of(piece.color()))
                }
                _ => continue,
            };
        }
        if variant == Variant::Atomic && self.0.random_bool(0.4) {
            self.make_kings_touch(&mut setup);
        }
        if variant == Variant::Horde {
            setup.set_castling_rooks(setup.castling_rooks() - Bitboard::rank_of(Square::A1));
        }
        for color in Color::ALL {
            setup.set_checks_left(color, self.0.random_range(1..=3));
            for _ in 0..self.0.random_range(0..=most_pocketed) {
                setup.set_in_pocket(
                    self.pick(&PieceKind::STANDARD).of(color),
                    self.0.random_range(1..=most_pocketed),
                );
            }
        }
        let promoted = Bitboard::from_bits(self.0.random::<u64>() & self.0.random::<u64>());
        setup
            .set_promoted(promoted - setup.castling_rooks())
            .set_variant(variant)
            .to_position()
            .ok()
    }
}
