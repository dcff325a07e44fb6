//! One alpha-beta search over each crate, with quiescence, move ordering and a table.
//!
//! All must visit the same nodes. So no two moves of a list share a score, and the table never
//! replaces one position with another, which would depend on each crate's keys.

mod bitply;
mod cozy;
mod facts;
mod gigachess;
mod peer;
mod shakmaty;
mod table;

use facts::{Facts, KING, PAWN, ROOK, VALUES};
use table::{Bound, Entry, Table};

use crate::crates::ChessCrate;

const MATE: i32 = 30_000;
const MAX_PLY: usize = 64;

/// Ranks in the order of moves. History scores lie between 0 and `KILLER`.
const GOOD_CAPTURE: i32 = 1 << 14;
const KILLER: i32 = 1 << 13;
const BAD_CAPTURE: i32 = -(1 << 14);
/// A move's code fills the bits below its rank.
const CODE_BITS: u32 = 15;

pub trait Searchable: ChessCrate {
    /// The board, with whatever an engine must keep beside it.
    type Node;
    type Move: Copy;

    fn node(board: &Self::Board) -> Self::Node;
    fn key(node: &Self::Node) -> u64;
    fn is_white(node: &Self::Node) -> bool;
    fn is_check(node: &Self::Node) -> bool;
    fn facts(node: &Self::Node, mv: Self::Move) -> Facts;
    /// The move that [`Searchable::code`] stored. The table has whole keys, so no crate must check it.
    fn decode(node: &Self::Node, code: u16) -> Option<Self::Move>;
    fn code(mv: Self::Move) -> u16;
    /// Whether the static exchange loses nothing.
    fn is_sound(node: &Self::Node, mv: Self::Move) -> bool;
    /// Visits the position after a move.
    fn play(
        node: &mut Self::Node,
        mv: Self::Move,
        visit: impl FnOnce(&mut Self::Node) -> i32,
    ) -> i32;
    /// Visits the legal moves, or only the captures and promotions, until `visit` returns true. They
    /// come in the stages of bitply's `StagedPicker`.
    fn best_first<C>(
        context: &mut C,
        node: &mut Self::Node,
        hash_move: Option<Self::Move>,
        only_noisy: bool,
        score: impl Fn(&C, &Self::Node, Self::Move) -> i32,
        visit: impl FnMut(&mut C, &mut Self::Node, Self::Move) -> bool,
    );
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
struct Frame {
    /// For the side to move, counted from the root.
    evaluation: i32,
    ply: usize,
    /// The crates differ on whether its skipped square is in the key, so the table is not used.
    follows_double_push: bool,
}

impl Frame {
    #[inline(always)]
    fn after(self, facts: Facts, is_white: bool) -> Frame {
        Frame {
            evaluation: -self.evaluation - facts.gain(is_white),
            ply: self.ply + 1,
            follows_double_push: (facts.mover == PAWN) & (facts.from ^ facts.to == 16),
        }
    }
}

pub struct Searcher {
    table: Table,
    killers: [u16; MAX_PLY],
    history: [[i32; 64]; 64],
    nodes: u64,
}

impl Searcher {
    pub fn new() -> Searcher {
        Searcher { table: Table::new(), killers: [0; MAX_PLY], history: [[0; 64]; 64], nodes: 0 }
    }

    /// Deepens step by step, and returns the number of nodes.
    pub fn search<C: Searchable>(&mut self, board: &C::Board, depth: u8) -> u64 {
        self.table.clear();
        self.killers.fill(0);
        self.history.fill([0; 64]);
        self.nodes = 0;
        let root = Frame { evaluation: 0, ply: 0, follows_double_push: false };
        for depth in 1..=depth {
            self.alpha_beta::<C>(&mut C::node(board), root, depth, -MATE, MATE);
        }
        self.nodes
    }

    fn alpha_beta<C: Searchable>(
        &mut self,
        node: &mut C::Node,
        frame: Frame,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if depth == 0 {
            return self.quiesce::<C>(node, frame, alpha, beta);
        }
        self.nodes += 1;
        let key = (!frame.follows_double_push).then(|| C::key(node));
        let entry = key.and_then(|key| self.table.get(key));
        if let Some(score) = entry.and_then(|entry| entry.cutoff(depth, alpha, beta)) {
            return score;
        }
        let hash_move = entry.and_then(|entry| C::decode(node, entry.best));
        let score_move = |searcher: &Searcher, node: &C::Node, mv| {
            let facts = C::facts(node, mv);
            let rank = match facts.code() {
                _ if facts.is_noisy() && C::is_sound(node, mv) => GOOD_CAPTURE + facts.greed(),
                _ if facts.is_noisy() => BAD_CAPTURE + facts.greed(),
                code if code == searcher.killers[frame.ply] => KILLER,
                _ => searcher.history[facts.from % 64][facts.to % 64],
            };
            rank << CODE_BITS | i32::from(facts.code())
        };

        let mut best = None;
        let mut best_score = -MATE;
        C::best_first(self, node, hash_move, false, score_move, |searcher, node, mv| {
            let facts = C::facts(node, mv);
            let next = frame.after(facts, C::is_white(node));
            let floor = alpha.max(best_score);
            let score = -C::play(node, mv, |child| {
                searcher.alpha_beta::<C>(child, next, depth - 1, -beta, -floor)
            });
            if score > best_score {
                best = Some((facts, mv));
                best_score = score;
            }
            score >= beta
        });
        let Some((best, mv)) = best else {
            return if C::is_check(node) { frame.ply as i32 - MATE } else { 0 };
        };
        if best_score >= beta && !best.is_noisy() {
            self.killers[frame.ply] = best.code();
            let history = &mut self.history[best.from][best.to];
            *history = (*history + i32::from(depth * depth)).min(KILLER - 1);
        }
        if let Some(key) = key {
            let bound = Bound::of(best_score, alpha, beta);
            self.table.put(Entry { key, score: best_score, best: C::code(mv), depth, bound });
        }
        best_score
    }

    /// Tries the sound captures and promotions, or else every answer to a check.
    fn quiesce<C: Searchable>(
        &mut self,
        node: &mut C::Node,
        frame: Frame,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.nodes += 1;
        let may_stand = !C::is_check(node);
        let mut best_score = if may_stand { frame.evaluation } else { frame.ply as i32 - MATE };
        if best_score >= beta || frame.ply >= MAX_PLY {
            return best_score;
        }
        let score_move = |_: &Searcher, node: &C::Node, mv| {
            let facts = C::facts(node, mv);
            facts.greed() << CODE_BITS | i32::from(facts.code())
        };
        C::best_first(self, node, None, may_stand, score_move, |searcher, node, mv| {
            if may_stand && !C::is_sound(node, mv) {
                return false;
            }
            let next = frame.after(C::facts(node, mv), C::is_white(node));
            let floor = alpha.max(best_score);
            let score =
                -C::play(node, mv, |child| searcher.quiesce::<C>(child, next, -beta, -floor));
            best_score = best_score.max(score);
            score >= beta
        });
        best_score
    }
}

#[test]
fn each_crate_visits_the_same_nodes() {
    use crate::crates::{Bitply, CozyChess, Gigachess, Shakmaty};

    let mut searcher = Searcher::new();
    for position in bitply_benches::varied_positions().iter().take(40) {
        let fen = position.fen().to_string();
        let nodes = searcher.search::<Bitply>(position, 2);
        assert_eq!(searcher.search::<CozyChess>(&CozyChess::board(&fen), 2), nodes, "{fen}");
        assert_eq!(searcher.search::<Gigachess>(&Gigachess::board(&fen), 2), nodes, "{fen}");
        assert_eq!(searcher.search::<Shakmaty>(&Shakmaty::board(&fen), 2), nodes, "{fen}");
    }
}
