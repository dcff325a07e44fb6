use bitply_core::{Bitboard, Color, Square, attacks};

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
            let (lines, mut subset) = (rays(from, steps, Bitboard::EMPTY).bits(), 0_u64);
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
