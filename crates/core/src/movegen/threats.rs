//! What the enemy's pieces rule out, as three masks.

use crate::{Bitboard, Color, PieceKind, PieceSet, Position, attacks};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threats {
    /// Attacked squares, seen through the king. Only its steps and castling paths are reliable.
    pub(crate) danger: Bitboard,
    /// Where a piece other than the king may go: everywhere, unless there is a check to answer.
    pub(crate) check_mask: Bitboard,
    /// Has the pinned pieces, and may have squares that hold none of ours.
    pub(crate) pinned: Bitboard,
}

impl Threats {
    /// `us` is the side to move.
    #[inline(always)]
    pub(crate) fn new<S: PieceSet>(position: &Position<S>, us: Color) -> Threats {
        Threats::without_danger(position, us).with_danger(position, us, !position.by_color(us))
    }

    #[inline(always)]
    fn without_danger<S: PieceSet>(position: &Position<S>, us: Color) -> Threats {
        let king = position.king_unchecked(us);
        let mut check_mask = Threats::leapers_check_mask(position, us);
        let mut pinned = Bitboard::EMPTY;
        for sniper in position.snipers(king, !us) {
            let path = attacks::between(king, sniper);
            let shields = path & position.occupied();
            if shields.is_empty() {
                check_mask &= path | sniper;
            } else if !shields.has_many() {
                pinned |= shields;
            }
        }
        Threats { danger: Bitboard::EMPTY, check_mask, pinned }
    }

    /// A king with no step to a `wanted` square needs no map. Only in Chess960 can it still castle.
    #[inline(always)]
    fn with_danger<S: PieceSet>(
        mut self,
        position: &Position<S>,
        us: Color,
        wanted: Bitboard,
    ) -> Threats {
        let king = position.king_unchecked(us);
        if attacks::king(king).meets(wanted) || position.is_chess960() {
            self.danger = position.standard_attacks(!us, position.occupied() - king);
        }
        self
    }

    /// The check mask, as far as pawns and knights go.
    #[inline(always)]
    pub(super) fn leapers_check_mask<S: PieceSet>(position: &Position<S>, us: Color) -> Bitboard {
        let king = position.king_unchecked(us);
        let checkers = attacks::pawn(us, king) & position.by_kind(PieceKind::PAWN)
            | attacks::knight(king) & position.by_kind(PieceKind::KNIGHT);
        let mut check_mask = Bitboard::FULL;
        for checker in checkers & position.by_color(!us) {
            check_mask &= checker;
        }
        check_mask
    }
}

/// Where a generator gets the threats, for the moves of `us` that end on `wanted`.
pub(crate) trait ThreatSource {
    fn get<S: PieceSet>(self, position: &Position<S>, us: Color, wanted: Bitboard) -> Threats;
}

/// Finds the threats, for one use.
pub(crate) struct Anew;

impl ThreatSource for Anew {
    #[inline(always)]
    fn get<S: PieceSet>(self, position: &Position<S>, us: Color, wanted: Bitboard) -> Threats {
        Threats::without_danger(position, us).with_danger(position, us, wanted)
    }
}

#[cfg(target_arch = "x86_64")]
impl ThreatSource for Threats {
    #[inline(always)]
    fn get<S: PieceSet>(self, _: &Position<S>, _: Color, _: Bitboard) -> Threats {
        self
    }
}

/// Keeps what one stage of generation has found for the next. The captures seldom need the danger.
impl ThreatSource for &mut Option<Threats> {
    #[inline(always)]
    fn get<S: PieceSet>(self, position: &Position<S>, us: Color, wanted: Bitboard) -> Threats {
        let threats = match *self {
            Some(threats) if !threats.danger.is_empty() => return threats,
            Some(threats) => threats,
            None => Threats::without_danger(position, us),
        };
        *self.insert(threats.with_danger(position, us, wanted))
    }
}
