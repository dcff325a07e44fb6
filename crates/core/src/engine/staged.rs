use core::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::{
    Move, MoveList, PieceSet, Position,
    movegen::{
        LIST_CAPACITY, Threats, dispatch,
        legal::{NOISY, QUIET},
        scores::{BLOCK, Block},
    },
};

/// A search's move picker, which generates each kind of move only when it is needed.
///
/// It yields each legal move once, in three stages:
///
/// 1. the hash move, with nothing generated;
/// 2. the captures and promotions that score 0 or more, best first;
/// 3. the quiet moves and the other captures and promotions, best first.
///
/// So a losing capture with a very low score comes last. Checks and pins are found once for both lists.
///
/// ```
/// use bitply_core::{Position, StagedPicker};
///
/// let mut position = Position::from_fen("4k3/8/8/4r3/3P4/8/8/K7 w")?;
/// let mut picker = StagedPicker::new(position.parse_move("Kb1").ok());
/// let mut order = Vec::new();
/// while let Some(mv) = picker.next(&position, |mv| mv.to().row().into()) {
///     order.push(position.san(mv).to_string());
///     let undo = position.make(mv);
///     // Search the child here.
///     position.unmake(undo);
/// }
/// assert_eq!(order[..3], ["Kb1", "dxe5", "d5"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct StagedPicker {
    hash_move: Option<Move>,
    stage: Stage,
    wants_quiet: bool,
    threats: Option<Threats>,
    /// Those that are left, each at the index of its score.
    moves: MoveList,
    scores: ArrayVec<Block, { LIST_CAPACITY.div_ceil(BLOCK) }>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    HashMove,
    Noisy,
    Rest,
}

impl StagedPicker {
    /// The hash move must be legal, as one from [`Position::decode_move`] is.
    #[inline(always)]
    pub fn new(hash_move: Option<Move>) -> StagedPicker {
        StagedPicker {
            hash_move,
            stage: Stage::Start,
            wants_quiet: true,
            threats: None,
            moves: MoveList::new(),
            scores: ArrayVec::new(),
        }
    }

    /// From now on, yields only captures and promotions. A quiescence search calls this first.
    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    /// The next move. Each call must be given the same position.
    ///
    /// `score` is asked once for each move but the hash move, when that move is generated. So quiet
    /// moves get the history scores that searching the captures has left.
    #[inline(always)]
    pub fn next<S: PieceSet>(
        &mut self,
        position: &Position<S>,
        mut score: impl FnMut(Move) -> i32,
    ) -> Option<Move> {
        if self.stage == Stage::Start {
            self.stage = Stage::HashMove;
            if self.hash_move.is_some_and(|mv| self.wants_quiet || mv.is_noisy()) {
                return self.hash_move;
            }
        }
        loop {
            let mut best = match self.stage {
                Stage::Start | Stage::HashMove => self.add::<S, NOISY>(position, &mut score),
                _ => dispatch::first_highest(&self.scores),
            };
            let is_good = !self.moves.is_empty() && self.scores.as_flattened()[best] >= 0;
            if self.stage == Stage::Noisy && self.wants_quiet && !is_good {
                best = self.add::<S, QUIET>(position, &mut score);
            }
            let last = self.moves.len().checked_sub(1)?;
            let scores = self.scores.as_flattened_mut();
            scores[best] = scores[last];
            scores[last] = i32::MIN;
            let mv = self.moves.swap_remove(best);
            if self.wants_quiet || mv.is_noisy() {
                return Some(mv);
            }
        }
    }

    /// Generates and scores one more kind of move, and returns the index of the best move of all.
    #[inline(always)]
    fn add<S: PieceSet, const MODE: u8>(
        &mut self,
        position: &Position<S>,
        score: &mut impl FnMut(Move) -> i32,
    ) -> usize {
        self.stage = if MODE == NOISY { Stage::Noisy } else { Stage::Rest };
        let scored = self.moves.len();
        position.add_legal_moves::<MODE>(&mut self.threats, &mut self.moves);
        let is_of_stage = |mv: &Move| mv.is_noisy() == (MODE == NOISY);
        if let Some(hash_move) = self.hash_move.filter(is_of_stage)
            && let Some(index) = self.moves.iter().position(|&mv| mv == hash_move)
        {
            self.moves.swap_remove(index);
        }
        while self.scores.len() * BLOCK < self.moves.len() {
            self.scores.push([i32::MIN; BLOCK]);
        }
        let mut highest = i32::MIN;
        let mut best = 0;
        let slots = self.scores.as_flattened_mut().iter_mut();
        for (index, (slot, &mv)) in slots.zip(&*self.moves).enumerate() {
            if MODE == NOISY || index >= scored {
                *slot = score(mv);
            }
            best = select_unpredictable(*slot > highest, index, best);
            highest = highest.max(*slot);
        }
        best
    }
}
