//! The ends of a game that the board shows.

use crate::{Color, PieceSet, Position, VariantEnd};

impl<S: PieceSet> Position<S> {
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

    /// Whether the side to move is in check and has no legal move. A
    /// [variant's own end](Position::variant_end) is no checkmate.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.legal_move_count() == 0 && self.variant_end().is_none()
    }

    /// Whether the side to move is not in check, yet has no legal move. A
    /// [variant's own end](Position::variant_end) is no stalemate.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_move_count() == 0 && self.variant_end().is_none()
    }

    /// Whether neither side has the material to mate, even with help: kings alone, with one knight,
    /// or with bishops that all stand on squares of one colour. Each variant has its own rule.
    pub fn is_insufficient_material(&self) -> bool {
        if let Some(position) = self.as_variant() {
            return Color::ALL.into_iter().all(|color| position.variant_lacks_material(color));
        }
        self.is_bare_as_chess()
    }

    /// Whether one side lacks the material to mate, even with the other's help. It has a bare king;
    /// or one knight, against nothing but queens; or bishops, with every bishop on squares of one
    /// colour and no pawn or knight on the board. In a variant, it lacks the material to win.
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        match self.as_variant() {
            Some(position) => position.variant_lacks_material(color),
            None => self.lacks_mating_material(color),
        }
    }
}
