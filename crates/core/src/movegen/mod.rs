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
use threats::Threats;

/// Where the targets of a set can lie, which lets a sink write them without a loop.
#[derive(Clone, Copy)]
enum Shape {
    King,
    Knight,
    Bishop,
    Rook,
    Pushes,
    DoublePushes,
    PawnCaptures,
}

/// Where a generator puts its moves.
trait Sink {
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
            moves.retain(|mv| mv.from() == from);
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
    pub fn visit_legal_moves(&self, visit: impl FnMut(MoveSet<'_>)) {
        self.generate_portably::<ALL>(&mut Visitor(visit));
    }

    #[inline(always)]
    fn generate_portably<const MODE: u8>(&self, sink: &mut impl Sink) {
        if S::EXTRA.is_empty() {
            return legal::generate::<S, MODE>(self, Threats::new(self), sink);
        }
        let mut moves = self.pseudo_legal_moves(self.turn());
        moves.retain(|mv| MODE & if mv.is_noisy() { NOISY } else { QUIET } != 0);
        self.retain_legal(&mut moves);
        moves.iter().for_each(|&mv| sink.add_move(mv));
    }
}
