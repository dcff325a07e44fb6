//! Listing and counting the legal moves, with the fastest generator that the position has.

use crate::{
    Bitboard, MoveList, MoveSet, Piece, PieceSet, Position, Square,
    movegen::{
        Anew, ThreatSource, Visitor, dispatch,
        legal::{self, ALL, NOISY, QUIET},
    },
    variant::drop_squares,
};

impl<S: PieceSet> Position<S> {
    /// All legal moves, in no promised order.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        MoveList::build(self, Self::fill::<ALL>)
    }

    /// The legal captures and promotions. With [`Position::quiet_moves`] they are all legal moves.
    #[inline]
    pub fn noisy_moves(&self) -> MoveList {
        MoveList::build(self, Self::fill::<NOISY>)
    }

    /// The legal moves that neither capture nor promote.
    #[inline]
    pub fn quiet_moves(&self) -> MoveList {
        MoveList::build(self, Self::fill::<QUIET>)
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
            Self::fill::<ALL>(position, moves);
            moves.retain(|mv| mv.from() == from && !mv.is_drop());
        })
    }

    /// The squares on which Crazyhouse lets a piece be dropped, if they are empty and the drop
    /// leaves no check. There are none unless the piece is in its owner's pocket.
    #[inline]
    #[doc(hidden)]
    pub fn drop_squares(&self, piece: Piece) -> Bitboard {
        let position = self.as_variant().filter(|_| self.in_pocket(piece) > 0);
        position.map_or(Bitboard::EMPTY, |position| drop_squares(position, piece))
    }

    /// The number of legal moves, found without listing them.
    #[inline]
    pub fn legal_move_count(&self) -> usize {
        match self.as_variant() {
            Some(position) => position.count_variant_moves(),
            None if S::EXTRA.is_empty() => dispatch::count_as_chess(self),
            None => self.legal_moves().len(),
        }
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
        if self.as_variant().is_some() || !S::EXTRA.is_empty() {
            return self.visit_listed_moves(&mut visit);
        }
        let mut sink = Visitor(
            #[inline(always)]
            |set: MoveSet<'_>| {
                if !set.is_empty() {
                    visit(set)
                }
            },
        );
        legal::generate::<S, ALL>(self, self.turn(), Anew, &mut sink);
    }

    #[cold]
    fn visit_listed_moves(&self, visit: &mut dyn FnMut(MoveSet<'_>)) {
        self.legal_moves().iter().for_each(|&mv| visit(MoveSet::single(mv)));
    }

    /// Appends to a list that may have moves already.
    #[inline(always)]
    pub(crate) fn add_legal_moves<const MODE: u8>(
        &self,
        threats: impl ThreatSource,
        list: &mut MoveList,
    ) {
        if self.as_variant().is_some() || !S::EXTRA.is_empty() {
            return self.add_listed_moves::<MODE>(list);
        }
        dispatch::fill_as_chess::<S, MODE>(self, threats, list);
    }

    #[cold]
    #[inline(never)]
    fn add_listed_moves<const MODE: u8>(&self, list: &mut MoveList) {
        MoveList::build(self, Self::fill::<MODE>).iter().for_each(|&mv| list.push_if_room(mv));
    }

    #[inline]
    fn fill<const MODE: u8>(&self, list: &mut MoveList) {
        match self.as_variant() {
            Some(position) => position.add_variant_moves(list),
            None if S::EXTRA.is_empty() => {
                return dispatch::fill_as_chess::<S, MODE>(self, Anew, list);
            }
            None => {
                self.add_pseudo_legal_moves(self.turn(), list);
                self.retain_legal(list);
            }
        }
        if MODE != ALL {
            list.retain(|mv| mv.is_noisy() == (MODE == NOISY));
        }
    }
}
