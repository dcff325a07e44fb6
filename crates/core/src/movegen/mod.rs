//! Move generation. The fast generator emits legal moves directly, from check and pin masks. The
//! plain one tries each pseudo-legal move; it is the other's oracle, and serves other piece sets.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod legal;
mod list;
mod picker;
mod plain;
mod scores;
mod set;
mod threats;

pub use list::{MAX_MOVES, MoveList, MoveListIter};
pub use picker::MovePicker;
pub use set::{MoveSet, MoveSetIter};

use crate::{Move, PieceSet, Position, Square};
use legal::{ALL, NOISY, QUIET};
pub(crate) use threats::Threats;

/// Where the targets of a set can lie, which lets a sink write them without a loop.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    King,
    Knight,
    Bishop,
    Rook,
    Pushes,
    DoublePushes,
    PawnCaptures,
}

/// Where a generator puts its moves.
pub(crate) trait Sink {
    fn add_set(&mut self, set: MoveSet<'_>);

    #[inline(always)]
    fn add_shaped(&mut self, _: Shape, set: MoveSet<'_>) {
        self.add_set(set);
    }

    #[inline(always)]
    fn add_move(&mut self, mv: Move) {
        self.add_set(MoveSet::single(mv));
    }
}

/// Where a variant's generator puts its moves: in a list, or in a count.
pub(crate) trait Collector: Sink {
    /// Adds the moves that standard chess has. These must come first.
    fn add_chess_moves(&mut self, position: &Position);
}

impl Sink for MoveList {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        self.writer().add_set(set);
    }
}

impl Collector for MoveList {
    #[inline(always)]
    fn add_chess_moves(&mut self, position: &Position) {
        dispatch::fill_as_chess::<_, ALL>(position, self);
    }
}

impl Collector for usize {
    #[inline(always)]
    fn add_chess_moves(&mut self, position: &Position) {
        *self += dispatch::count_as_chess(position);
    }
}

struct Visitor<F>(F);

impl<F: FnMut(MoveSet<'_>)> Sink for Visitor<F> {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        if !set.is_empty() {
            self.0(set);
        }
    }
}

impl Sink for usize {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        *self += set.len();
    }
}

impl<S: PieceSet> Position<S> {
    /// All legal moves, in no promised order.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        MoveList::build(self, dispatch::fill::<S, ALL>)
    }

    /// The legal captures and promotions. With [`Position::quiet_moves`] they are all legal moves.
    #[inline]
    pub fn noisy_moves(&self) -> MoveList {
        MoveList::build(self, dispatch::fill::<S, NOISY>)
    }

    /// The legal moves that neither capture nor promote.
    #[inline]
    pub fn quiet_moves(&self) -> MoveList {
        MoveList::build(self, dispatch::fill::<S, QUIET>)
    }

    /// The legal moves of the piece on one square. Castling is among the king's.
    ///
    /// ```
    /// use bitply_core::{Position, Square};
    ///
    /// let position = Position::startpos();
    /// assert_eq!(position.legal_moves_from(Square::G1).len(), 2);
    /// assert!(position.can_move(Square::G1, Square::F3));
    /// assert!(!position.can_move(Square::G1, Square::E2));
    /// ```
    pub fn legal_moves_from(&self, from: Square) -> MoveList {
        MoveList::build(self, |position, moves| {
            dispatch::fill::<S, ALL>(position, moves);
            moves.retain(|mv| mv.from() == from && !mv.is_drop());
        })
    }

    /// The number of legal moves, found without listing them.
    #[inline]
    pub fn legal_move_count(&self) -> usize {
        dispatch::count(self)
    }

    /// Hands all legal moves to `visit` in whole sets, none of them empty. One piece's moves may
    /// come in several sets.
    ///
    /// ```
    /// use bitply_core::{Bitboard, Position};
    ///
    /// let mut reachable = Bitboard::EMPTY;
    /// Position::startpos().visit_legal_moves(|set| reachable |= set.targets());
    /// assert_eq!(reachable.len(), 16);
    /// ```
    #[inline]
    pub fn visit_legal_moves(&self, mut visit: impl FnMut(MoveSet<'_>)) {
        if let Some(position) = self.as_variant() {
            return position.visit_variant_moves(&mut visit);
        }
        self.generate_portably::<ALL>(&mut Visitor(visit));
    }

    #[inline(always)]
    fn generate_portably<const MODE: u8>(&self, sink: &mut impl Sink) {
        if S::EXTRA.is_empty() {
            return legal::generate::<S, MODE>(self, Threats::new(self), sink);
        }
        let mut moves = self.pseudo_legal_moves(self.turn());
        moves.retain(|mv| is_wanted(MODE, mv));
        self.retain_legal(&mut moves);
        moves.iter().for_each(|&mv| sink.add_move(mv));
    }
}

impl Position {
    /// Perft to a depth of at least 1, on one thread, with the last ply counted as sets. This is how
    /// `bitply-perft` counts a variant. The count must fit 64 bits.
    #[doc(hidden)]
    pub fn count_leaves(&mut self, depth: u32) -> u64 {
        dispatch::count_leaves(self, depth)
    }

    #[cold]
    fn visit_variant_moves(&self, visit: &mut dyn FnMut(MoveSet<'_>)) {
        self.legal_moves().iter().for_each(|&mv| visit(MoveSet::single(mv)));
    }
}

#[inline]
fn is_wanted(mode: u8, mv: Move) -> bool {
    mode & if mv.is_noisy() { NOISY } else { QUIET } != 0
}
