//! Seeded positions for tests and benchmarks.

mod variants;

use bitply_core::{Bitboard, Color, Move, PieceKind, Position, Setup, Square, attacks};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

/// A source of random positions. One seed always gives the same ones.
pub struct Sampler(Xoshiro256PlusPlus);

impl Sampler {
    /// A sampler for this seed.
    pub fn new(seed: u64) -> Sampler {
        Sampler(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A legal move, unless there is none.
    pub fn legal_move(&mut self, position: &Position) -> Option<Move> {
        // Sorted, so that the choice does not depend on the generator's order.
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| position.uci(mv));
        moves.choose(&mut self.0).copied()
    }

    /// Up to `plies` random moves from `start`, each with the position before it.
    pub fn playout(&mut self, mut position: Position, plies: usize) -> Vec<(Position, Move)> {
        let next = || {
            let mv = self.legal_move(&position)?;
            let after = position.after(mv);
            Some((std::mem::replace(&mut position, after), mv))
        };
        std::iter::from_fn(next).take(plies).collect()
    }

    /// The standard start, a Chess960 start or a double Chess960 start.
    #[expect(clippy::missing_panics_doc, reason = "the numbers are in range")]
    pub fn start(&mut self) -> Position {
        let white = self.0.random_range(0..960);
        let black = self.0.random_range(0..960);
        match self.0.random_range(0..4) {
            0 => Position::chess960(white),
            1 => Position::double_chess960(white, black),
            _ => Some(Position::startpos()),
        }
        .expect("both numbers are below 960")
    }

    /// A position from a random game that began at `start`.
    pub fn game_position(&mut self, start: Position) -> Position {
        let plies = self.0.random_range(1..140);
        self.playout(start.clone(), plies).pop().map_or(start, |(position, _)| position)
    }

    /// A set-up that is thick with pins, checks, en passant, promotions, Chess960 castling and
    /// extra material. Many could not arise in a game.
    pub fn thick_position(&mut self) -> Position {
        loop {
            if let Ok(position) = self.thick_setup().to_position() {
                return position;
            }
        }
    }

    fn thick_setup(&mut self) -> Setup {
        use PieceKind as Kind;
        const ARMIES: [&[Kind]; 5] = [
            &[
                Kind::PAWN,
                Kind::PAWN,
                Kind::PAWN,
                Kind::KNIGHT,
                Kind::BISHOP,
                Kind::ROOK,
                Kind::QUEEN,
            ],
            &[Kind::PAWN, Kind::KNIGHT, Kind::BISHOP, Kind::ROOK, Kind::QUEEN],
            &[Kind::PAWN, Kind::PAWN, Kind::ROOK],
            &[Kind::PAWN, Kind::PAWN, Kind::PAWN, Kind::PAWN, Kind::BISHOP, Kind::ROOK],
            &[Kind::KNIGHT, Kind::KNIGHT, Kind::QUEEN],
        ];
        let mut setup = Setup::empty();
        setup.set_chess960(true).set_turn(self.pick(&Color::ALL));
        if self.0.random_bool(0.4) {
            self.add_double_push(&mut setup);
        }
        let kings = Color::ALL.map(|color| self.add_king(&mut setup, color));
        let army = self.pick(&ARMIES);
        let most = self.pick(&[4, 10, 20, 44]);
        for _ in 0..self.0.random_range(1..=most) {
            let piece = self.pick(army).of(self.pick(&Color::ALL));
            let mut region = match self.0.random_range(0..6) {
                0 | 1 => attacks::queen(self.pick(&kings), Bitboard::EMPTY),
                2 => Bitboard::rank_of(Square::A2) | Bitboard::rank_of(Square::A7),
                _ => Bitboard::FULL,
            };
            if piece.kind() == Kind::PAWN {
                region -= Bitboard::rank_of(Square::A1) | Bitboard::rank_of(Square::A8);
            }
            if let Some(square) = self.free_square(&setup, region) {
                setup.put(square, piece);
            }
        }
        setup
    }

    fn add_king(&mut self, setup: &mut Setup, color: Color) -> Square {
        let home = Bitboard::rank_of([Square::A1, Square::A8][color.index()]);
        let castles = self.0.random_bool(0.4);
        let region = match setup.skipped_square() {
            _ if castles => home,
            // Where en passant may uncover the king.
            Some(skipped) if self.0.random_bool(0.5) => {
                attacks::queen(pushed_pawn(skipped), Bitboard::EMPTY)
            }
            _ => Bitboard::FULL,
        };
        let king = self.free_square(setup, region).expect("the board is still almost empty");
        setup.put(king, PieceKind::KING.of(color));
        for step in [(0, 1), (0, -1)].into_iter().filter(|_| castles) {
            if let Some(rook) = self.free_square(setup, attacks::ray(king, step, Bitboard::EMPTY)) {
                let rights = setup.castling_rooks() | rook;
                setup.put(rook, PieceKind::ROOK.of(color)).set_castling_rooks(rights);
            }
        }
        king
    }

    fn add_double_push(&mut self, setup: &mut Setup) {
        let us = setup.turn();
        let rank = Bitboard::rank_of([Square::A6, Square::A3][us.index()]);
        let skipped = self.free_square(setup, rank).expect("the board is empty");
        setup.set_skipped_square(Some(skipped)).put(pushed_pawn(skipped), PieceKind::PAWN.of(!us));
        for neighbour in attacks::pawn(!us, skipped) {
            if self.0.random_bool(0.7) {
                setup.put(neighbour, PieceKind::PAWN.of(us));
            }
        }
    }

    fn free_square(&mut self, setup: &Setup, region: Bitboard) -> Option<Square> {
        let free = region.into_iter().filter(|&square| setup.piece_at(square).is_none());
        free.collect::<Vec<_>>().choose(&mut self.0).copied()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }
}

fn pushed_pawn(skipped: Square) -> Square {
    skipped.offset(if skipped.rank() == 3 { 1 } else { -1 }, 0).expect("it is on rank 3 or 6")
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/variants.md")]
struct VariantsPage;
