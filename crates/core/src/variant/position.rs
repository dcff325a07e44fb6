//! What a [`Position`] asks of its variant's rules.

use core::{any::Any, fmt};

use super::{
    POCKET_KINDS,
    rules::{Rules, with_rules},
};
use crate::{
    Bitboard, Color, Move, Piece, PieceKind, PieceSet, Position, Square, Variant, position::Report,
    refusal::Cause, zobrist,
};

/// An end of the game that standard chess does not have. It displays as words for a person, such
/// as `third check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariantEnd {
    pub(super) winner: Option<Color>,
    pub(super) words: &'static str,
}

impl VariantEnd {
    /// The side that has won. Only Racing Kings can end in a draw this way.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    #[inline(always)]
    pub(super) fn won(winner: Color, words: &'static str) -> VariantEnd {
        VariantEnd { winner: Some(winner), words }
    }
}

impl fmt::Display for VariantEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words)
    }
}

impl<S: PieceSet> Position<S> {
    /// The rules that the position is played by.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// How many such pieces their owner has in the pocket, ready to drop. Outside Crazyhouse it is 0.
    #[inline]
    pub fn in_pocket(&self, piece: Piece) -> u8 {
        if POCKET_KINDS.contains(&piece.kind()) { self.counters.in_pocket(piece) } else { 0 }
    }

    /// The pieces that once were pawns, and go into a pocket as pawns. Only Crazyhouse has any.
    #[inline]
    pub fn promoted(&self) -> Bitboard {
        self.board.promoted()
    }

    /// The number of checks that a side must still give to win, if the variant is Three-check.
    pub fn checks_left(&self, color: Color) -> Option<u8> {
        (self.variant == Variant::ThreeCheck).then(|| self.counters.checks_left(color))
    }

    /// How the game has ended, if it has by a rule of the variant. There is then no legal move.
    pub fn variant_end(&self) -> Option<VariantEnd> {
        self.as_variant()?.end_by_variant()
    }

    /// The side that has won on the board, by checkmate or by a rule of the variant.
    pub fn winner(&self) -> Option<Color> {
        match self.variant_end() {
            Some(end) => end.winner,
            None => self.is_checkmate().then(|| !self.turn()),
        }
    }

    /// The position, unless it is one of standard chess. Only the standard pieces have variants, so
    /// the variants' code is compiled once, here, and not for each piece set.
    #[inline(always)]
    pub(crate) fn as_variant(&self) -> Option<&Position> {
        if self.variant == Variant::Chess { None } else { (self as &dyn Any).downcast_ref() }
    }

    #[inline(always)]
    pub(crate) fn as_variant_mut(&mut self) -> Option<&mut Position> {
        if self.variant == Variant::Chess { None } else { (self as &mut dyn Any).downcast_mut() }
    }
}

impl Position {
    /// Whether perft to this depth, of at least 1, surely gives the count of standard chess.
    #[doc(hidden)]
    #[inline]
    pub fn counts_as_chess(&self, depth: u32) -> bool {
        with_rules!(self.variant, R => R::counts_as_chess(self, depth))
    }

    /// All that a variant adds to the board, for a cache's key.
    #[doc(hidden)]
    #[inline]
    pub fn variant_state(&self) -> [u64; 3] {
        [self.variant as u64, self.counters.0, self.promoted().bits()]
    }

    fn end_by_variant(&self) -> Option<VariantEnd> {
        let stalemate_wins = with_rules!(self.variant, R => R::STALEMATE_WINS);
        self.end_on_board().or_else(|| {
            let has_won = stalemate_wins && self.legal_move_count() == 0;
            has_won.then(|| VariantEnd::won(self.turn(), "stalemate"))
        })
    }

    fn end_on_board(&self) -> Option<VariantEnd> {
        with_rules!(self.variant, R => R::end(self))
    }

    pub(crate) fn variant_promotions(&self) -> &'static [PieceKind] {
        with_rules!(self.variant, R => R::PROMOTIONS)
    }

    pub(crate) fn variant_has_castling(&self) -> bool {
        with_rules!(self.variant, R => R::HAS_CASTLING)
    }

    pub(crate) fn examine_by_variant(&self, report: Report) {
        with_rules!(self.variant, R => R::examine(self, report));
    }

    /// The pieces that check one side's king, whoever is to move. A side with no king has none.
    #[cold]
    pub(crate) fn variant_checkers(&self, color: Color) -> Bitboard {
        let checkers = |king| self.variant_checkers_given(king, color, self.occupied());
        self.find_king(color).map_or(Bitboard::EMPTY, checkers)
    }

    pub(crate) fn variant_checkers_given(
        &self,
        king: Square,
        color: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        with_rules!(self.variant, R => R::checkers(self, king, color, occupied))
    }

    /// Why a pseudo-legal move is illegal.
    #[cold]
    pub(crate) fn variant_refusal(&self, mv: Move) -> Option<Cause> {
        let refusal = || with_rules!(self.variant, R => R::refusal(self, mv));
        self.end_on_board().map(Cause::GameOver).or_else(refusal)
    }

    pub(crate) fn variant_lacks_material(&self, color: Color) -> bool {
        with_rules!(self.variant, R => R::lacks_material(self, color))
    }

    /// [`Rules::make`], with the key kept up.
    pub(crate) fn finish_variant_move(&mut self, mv: Move) -> u64 {
        self.toggle_variant_key();
        let saved = with_rules!(self.variant, R => R::make(self, mv));
        self.toggle_variant_key();
        saved
    }

    /// [`Rules::unmake`]. The caller restores the key.
    pub(crate) fn unfinish_variant_move(&mut self, mv: Move, saved: u64) {
        with_rules!(self.variant, R => R::unmake(self, mv, saved));
    }

    /// The variant's state is part of the pieces' key, so that [`Position::key`] need not look at it.
    pub(crate) fn toggle_variant_key(&mut self) {
        self.piece_key ^=
            self.variant_state().into_iter().fold(0, |key, word| zobrist::mix(key ^ word));
    }
}
