use bitply_core::{Bitboard, Color, Direction, Square, attacks};

use crate::common::varied_positions;

const ROOK: [(i8, i8); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
const BISHOP: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn rays(from: Square, steps: [(i8, i8); 4], occupied: Bitboard) -> Bitboard {
    steps.into_iter().fold(Bitboard::EMPTY, |all, step| all | attacks::ray(from, step, occupied))
}

#[test]
fn slider_look_ups_equal_the_ray_helper_for_every_relevant_occupancy() {
    for from in Square::ALL {
        for (steps, look_up) in [(ROOK, attacks::rook as fn(_, _) -> _), (BISHOP, attacks::bishop)]
        {
            let lines = rays(from, steps, Bitboard::EMPTY).bits();
            let mut subset = 0_u64;
            loop {
                for occupied in [subset, subset | !lines].map(Bitboard::from_bits) {
                    assert_eq!(look_up(from, occupied), rays(from, steps, occupied), "{from}");
                }
                subset = subset.wrapping_sub(lines) & lines;
                if subset == 0 {
                    break;
                }
            }
        }
    }
}

#[test]
fn shifts_fills_and_pawn_attacks_of_a_set_equal_those_of_its_squares() {
    use Direction::*;
    let directions =
        [East, West, North, South, NorthEast, NorthWest, SouthEast, SouthWest].into_iter();
    let sets = varied_positions(18, 500).into_iter().map(|position| position.occupied());
    for set in sets.chain(Square::ALL.map(Bitboard::of)) {
        let spread = |reach: &dyn Fn(Square) -> Bitboard| set.into_iter().flat_map(reach).collect();
        for (direction, step) in directions.clone().zip(ROOK.into_iter().chain(BISHOP)) {
            let shifted = spread(&|from| attacks::ray(from, step, Bitboard::FULL));
            let filled = spread(&|from| attacks::ray(from, step, Bitboard::EMPTY) | from);
            assert_eq!(set.shift(direction), shifted, "{direction:?}");
            assert_eq!(set.fill(direction), filled, "{direction:?}");
        }
        for color in Color::ALL {
            assert_eq!(attacks::pawns(color, set), spread(&|from| attacks::pawn(color, from)));
        }
    }
}

#[test]
fn tables_equal_an_independent_crate() {
    use shakmaty::attacks as theirs;
    for (a, their_a) in Square::ALL.into_iter().zip(shakmaty::Square::ALL) {
        assert_eq!(attacks::knight(a).bits(), theirs::knight_attacks(their_a).0);
        assert_eq!(attacks::king(a).bits(), theirs::king_attacks(their_a).0);
        assert_eq!(
            attacks::pawn(Color::White, a).bits(),
            theirs::pawn_attacks(shakmaty::Color::White, their_a).0
        );
        assert_eq!(
            attacks::pawn(Color::Black, a).bits(),
            theirs::pawn_attacks(shakmaty::Color::Black, their_a).0
        );
        assert_eq!(
            attacks::queen(a, Bitboard::DARK).bits(),
            theirs::queen_attacks(their_a, Bitboard::DARK.bits().into()).0
        );
        for (b, their_b) in Square::ALL.into_iter().zip(shakmaty::Square::ALL) {
            assert_eq!(attacks::between(a, b).bits(), theirs::between(their_a, their_b).0);
            assert_eq!(attacks::line(a, b).bits(), theirs::ray(their_a, their_b).0);
        }
    }
}

#[test]
fn a_ray_with_a_strange_step_ends() {
    for step in [(0, 0), (127, 127), (-128, 0)] {
        assert_eq!(attacks::ray(Square::D4, step, Bitboard::EMPTY), Bitboard::EMPTY);
    }
}
