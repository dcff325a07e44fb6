//! What a [`Position`] asks of its variant's rules.

use super::{Rules, with_rules};
use crate::{
    Bitboard, Color, Move, PieceKind, Position, Square, VariantEnd, position::Report,
    refusal::Cause, zobrist,
};

impl Position {
    pub(crate) fn end_by_variant(&self) -> Option<VariantEnd> {
        let stalemate_wins = with_rules!(self.variant, R => R::STALEMATE_WINS);
        self.end_on_board().or_else(|| {
            let has_won = stalemate_wins && self.count_variant_moves() == 0;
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

    #[inline(always)]
    pub(crate) fn make_in_variant(&mut self, mv: Move) -> u64 {
        self.move_any_pieces(mv);
        with_rules!(self.variant, R => self.finish_move::<R>(mv))
    }

    /// The caller restores the key.
    #[inline(always)]
    pub(crate) fn unmake_in_variant(&mut self, mv: Move, saved: u64) {
        with_rules!(self.variant, R => R::unmake(self, mv, saved));
        self.move_any_pieces_back(mv);
    }

    #[inline(always)]
    pub(super) fn move_any_pieces(&mut self, mv: Move) {
        if mv.is_plain() { self.make_plain(mv) } else { self.move_pieces(mv) }
    }

    #[inline(always)]
    pub(super) fn move_any_pieces_back(&mut self, mv: Move) {
        if mv.is_plain() { self.unmake_plain(mv) } else { self.move_pieces_back(mv) }
    }

    /// Does what the variant adds, once the pieces have moved. The result is for unmaking.
    #[inline(always)]
    pub(super) fn finish_move<R: Rules>(&mut self, mv: Move) -> u64 {
        let key = if R::HAS_STATE { self.variant_key() } else { 0 };
        let saved = R::make(self, mv);
        self.piece_key ^= if R::HAS_STATE { key ^ self.variant_key() } else { 0 };
        saved
    }

    /// The variant and its state are part of the pieces' key, so that [`Position::key`] need not look at them.
    #[inline]
    pub(crate) fn variant_key(&self) -> u64 {
        [self.variant as u64, self.promoted().bits(), self.counters.0]
            .into_iter()
            .fold(0, |key, word| zobrist::mix(key ^ word))
    }
}
