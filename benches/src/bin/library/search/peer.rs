//! What an engine on a peer writes for itself.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{Facts, KING, PAWN, ROOK, VALUES};

const BISHOP: usize = 2;
const QUEEN: usize = 4;
const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;

pub type Moves<M> = ArrayVec<M, 256>;

/// Picks in the stages of bitply's `StagedPicker`, until `visit` returns true. `generate` appends
/// the noisy moves if it is given true, and later the quiet ones if it is given false.
#[inline(always)]
pub fn staged<C, N, M: Copy + PartialEq>(
    context: &mut C,
    node: &mut N,
    hash_move: Option<M>,
    only_noisy: bool,
    mut generate: impl FnMut(&N, bool, &mut Moves<M>),
    score: impl Fn(&C, &N, M) -> i32,
    mut visit: impl FnMut(&mut C, &mut N, M) -> bool,
) {
    if hash_move.is_some_and(|mv| visit(context, node, mv)) {
        return;
    }
    let mut moves = Moves::new();
    let mut scores = Moves::new();
    for is_noisy in [true, false] {
        generate(node, is_noisy, &mut moves);
        if let Some(index) =
            hash_move.and_then(|hash_move| moves.iter().position(|&mv| mv == hash_move))
        {
            moves.swap_remove(index);
        }
        scores.extend(moves[scores.len()..].iter().map(|&mv| score(context, node, mv)));
        let is_last_stage = only_noisy || !is_noisy;
        while !scores.is_empty() {
            let mut best = 0;
            let mut highest = i32::MIN;
            for (index, &score) in scores.iter().enumerate() {
                best = select_unpredictable(score > highest, index, best);
                highest = highest.max(score);
            }
            if highest < 0 && !is_last_stage {
                break;
            }
            scores.swap_remove(best);
            if visit(context, node, moves.swap_remove(best)) {
                return;
            }
        }
        if is_last_stage {
            return;
        }
    }
}

/// A board as plain bitboards.
pub trait Bitboards {
    fn occupied(&self) -> u64;
    fn by_kind(&self, kind: usize) -> u64;
    fn movers(&self) -> u64;
    /// The pawns, knights and kings of both sides that attack a square.
    fn leapers(&self, square: usize) -> u64;
    fn diagonal_sliders(&self, square: usize, occupied: u64) -> u64;
    fn orthogonal_sliders(&self, square: usize, occupied: u64) -> u64;
}

/// The usual swap loop, which stops once the sign of the exchange is certain.
#[inline(always)]
pub fn is_sound(board: &impl Bitboards, facts: Facts) -> bool {
    let landing = facts.promotion.unwrap_or(facts.mover);
    let victim = facts.captured.map_or(0, |(kind, _)| VALUES[kind]);
    let mut margin = victim + VALUES[landing] - VALUES[facts.mover];
    let mut prize = VALUES[landing];
    let promotion = if BACK_RANKS >> facts.to & 1 == 1 { VALUES[QUEEN] - VALUES[PAWN] } else { 0 };
    if facts.mover == KING || prize + promotion <= margin {
        return true;
    }

    let captured = facts.captured.map_or(0, |(_, square)| 1 << square);
    let mut occupied = board.occupied() & !(1 << facts.from | captured);
    let mut attackers = board.leapers(facts.to)
        | board.diagonal_sliders(facts.to, occupied)
        | board.orthogonal_sliders(facts.to, occupied);
    let mut side = !board.movers();
    let mut is_sound = true;
    while prize + promotion > margin {
        attackers &= occupied;
        let captors = attackers & side;
        let Some(kind) = (PAWN..=KING).find(|&kind| captors & board.by_kind(kind) != 0) else {
            break;
        };
        let bonus = if kind == PAWN { promotion } else { 0 };
        if prize + bonus <= margin {
            break;
        }
        let captors = captors & board.by_kind(kind);
        occupied ^= captors & captors.wrapping_neg();
        if matches!(kind, PAWN | BISHOP | QUEEN | KING) {
            attackers |= board.diagonal_sliders(facts.to, occupied);
        }
        if kind >= ROOK {
            attackers |= board.orthogonal_sliders(facts.to, occupied);
        }
        if kind == KING {
            return is_sound == (attackers & occupied & !side != 0);
        }
        margin = prize + bonus - margin - 1;
        prize = VALUES[kind] + bonus;
        side = !side;
        is_sound = !is_sound;
    }
    is_sound
}
