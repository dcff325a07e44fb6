//! Three-check: standard chess, but a side also wins by giving check for the third time.

use super::Rules;
use crate::{Color, Move, Position, SetupError, VariantEnd, position::Report};

pub(crate) struct ThreeCheck;

impl Rules for ThreeCheck {
    const HAS_STATE: bool = true;

    fn examine(position: &Position, report: Report) {
        position.examine_as_chess(report);
        if Color::ALL.map(|color| position.counters.checks_left(color)) == [0, 0] {
            report(SetupError::VariantRule("both sides cannot have given three checks", None));
        }
    }

    #[inline(always)]
    fn end(position: &Position) -> Option<VariantEnd> {
        let winner =
            Color::ALL.into_iter().find(|&color| position.counters.checks_left(color) == 0);
        Some(VariantEnd::won(winner?, "third check"))
    }

    /// A double check counts once.
    #[inline(always)]
    fn make(position: &mut Position, _: Move) -> u64 {
        let mover = !position.turn();
        let is_check = !position.attackers(position.king_unchecked(!mover), mover).is_empty();
        position.counters.add_checks_given(mover, is_check.into());
        is_check.into()
    }

    #[inline(always)]
    fn unmake(position: &mut Position, _: Move, checks: u64) {
        position.counters.add_checks_given(!position.turn(), (checks as i64).wrapping_neg());
    }

    /// Any piece but the king can give check.
    fn lacks_material(position: &Position, color: Color) -> bool {
        !position.by_color(color).has_many()
    }
}
