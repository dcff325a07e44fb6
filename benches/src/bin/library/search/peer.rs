//! What an engine on either peer writes for itself.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{Facts, KING, PAWN, ROOK, VALUES};

const BISHOP: usize = 2;
const QUEEN: usize = 4;
const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;

pub type Scores = ArrayVec<i32, 256>;

/// A selection sort that stops when `visit` returns true.
#[inline(always)]
pub fn pick<M: Copy>(moves: &mut [M], scores: &mut Scores, mut visit: impl FnMut(M) -> bool) {
    while let Some(last) = scores.len().checked_sub(1) {
        let mut best = 0;
        let mut highest = i32::MIN;
        for (index, &score) in scores.iter().enumerate() {
            best = select_unpredictable(score > highest, index, best);
            highest = highest.max(score);
        }
        moves.swap(best, last);
        scores.swap_remove(best);
        if visit(moves[last]) {
            break;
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
