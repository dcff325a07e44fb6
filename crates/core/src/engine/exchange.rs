use crate::{Bitboard, Color, Move, PieceKind, PieceSet, Position, Square};

impl<S: PieceSet> Position<S> {
    /// Static exchange evaluation: the material that a legal move wins, if both sides then capture
    /// on its target with their least valuable piece for as long as that pays.
    ///
    /// `value` gives each kind's worth, and is never asked for the king's. Pieces behind the
    /// captors join in, a pawn that recaptures on the last rank promotes, and a king captures only
    /// what is undefended. Pins and checks are ignored.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let position = Position::from_fen("4k3/8/2p5/3p4/8/8/8/3RK3 w")?;
    /// let value = |kind: bitply_core::PieceKind| [100, 300, 300, 500, 900][kind.index()];
    /// assert_eq!(position.static_exchange(position.parse_move("Rxd5")?, value), -400);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn static_exchange(&self, mv: Move, value: impl Fn(PieceKind) -> i32) -> i32 {
        let worth = |kind| if kind == PieceKind::KING { 0 } else { i64::from(value(kind)) };
        let (mover, landing) = (mv.piece().kind(), mv.promotion().unwrap_or(mv.piece().kind()));
        let mut gain =
            mv.captured().map_or(0, |piece| worth(piece.kind())) + worth(landing) - worth(mover);
        if mover != PieceKind::KING {
            let (occupied, _) = self.occupied_after(mv);
            gain -= self.recapture(mv.to(), !self.turn(), worth(landing), occupied, &worth);
        }
        gain.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Whether the [static exchange](Position::static_exchange) of a legal move wins at least
    /// `threshold`. It stops as soon as that is certain, often before any attack is looked up.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let position = Position::from_fen("4k3/8/2p5/3p4/8/8/8/3RK3 w")?;
    /// let value = |kind: bitply_core::PieceKind| [100, 300, 300, 500, 900][kind.index()];
    /// assert!(!position.static_exchange_at_least(position.parse_move("Rxd5")?, 0, value));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn static_exchange_at_least(
        &self,
        mv: Move,
        threshold: i32,
        value: impl Fn(PieceKind) -> i32,
    ) -> bool {
        let target = mv.to();
        let mover = mv.piece().kind();
        let may_promote = Bitboard::BACK_RANKS.contains(target);
        if !mv.is_plain() || may_promote || !S::EXTRA.is_empty() || threshold == i32::MIN {
            return self.static_exchange(mv, value) >= threshold;
        }
        let worth = |kind| i64::from(value(kind));
        // What the side that captured last can still lose, and have its way.
        let mut margin = mv.captured().map_or(0, |prey| worth(prey.kind())) - i64::from(threshold);
        if margin < 0 || mover == PieceKind::KING {
            return margin >= 0;
        }
        let mut prize = worth(mover);
        let mut side = self.turn();
        let mut occupied = self.occupied() - mv.from();
        while prize > margin {
            let attackers = self.attackers_given(target, !side, occupied) & occupied;
            let captors = (attackers - self.by_kind(PieceKind::KING)).into_iter();
            let captors =
                captors.filter_map(|from| Some((worth(self.piece_at(from)?.kind()), from)));
            let Some((cost, from)) = captors.min_by_key(|&(cost, _)| cost) else {
                occupied -= attackers;
                let is_defended = || self.attackers_given(target, side, occupied).meets(occupied);
                return (attackers.is_empty() || is_defended()) == (side == self.turn());
            };
            margin = prize - margin - 1;
            prize = cost;
            side = !side;
            occupied -= from;
        }
        side == self.turn()
    }

    /// What `side` gains by capturing a `prize` on `target`, or 0 if it had better not.
    fn recapture(
        &self,
        target: Square,
        side: Color,
        prize: i64,
        occupied: Bitboard,
        worth: &impl Fn(PieceKind) -> i64,
    ) -> i64 {
        let attackers = self.attackers_given(target, side, occupied) & occupied;
        let captors = (attackers - self.king(side)).into_iter();
        let cheapest = captors
            .filter_map(|from| Some((from, self.piece_at(from)?)))
            .min_by_key(|(_, piece)| worth(piece.kind()));
        let Some((from, piece)) = cheapest else {
            let occupied = occupied - attackers;
            let is_defended = || self.attackers_given(target, !side, occupied).meets(occupied);
            return if attackers.is_empty() || is_defended() { 0 } else { prize.max(0) };
        };
        let landing = if Self::promotes(piece, target) { S::PROMOTIONS[0] } else { piece.kind() };
        let reply = self.recapture(target, !side, worth(landing), occupied - from, worth);
        (prize + worth(landing) - worth(piece.kind()) - reply).max(0)
    }
}
