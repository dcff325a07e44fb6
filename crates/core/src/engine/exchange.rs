use core::hint::select_unpredictable;

use crate::{
    Bitboard, Change, Color, Move, Piece, PieceKind, PieceSet, Position, Square, Variant, attacks,
};

impl<S: PieceSet> Position<S> {
    /// Static exchange evaluation: the material that a legal move wins, if both sides then capture
    /// on its target with their least valuable piece for as long as that pays.
    ///
    /// `value` gives each kind's worth, and is never asked for the king's. Pieces behind the
    /// captors join in, a pawn that recaptures on the last rank promotes, and a king captures only
    /// what is undefended. Pins and checks are ignored.
    ///
    /// Three variants change what a capture wins, and there only legal captures are tried. In
    /// Crazyhouse the pockets count too. In Atomic all that explodes counts, and the enemy king
    /// gives `i32::MAX`. In Antichess a side with no other move must recapture, and the king is an
    /// ordinary piece, whose worth `value` is asked for.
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
        if let Some(position) = self.with_other_captures() {
            return position.legal_exchange(mv, &value).clamp(i32::MIN.into(), i32::MAX.into())
                as i32;
        }
        let worth = |kind| if kind == PieceKind::KING { 0 } else { i64::from(value(kind)) };
        let mover = mv.piece().kind();
        let landing = mv.promotion().unwrap_or(mv.piece().kind());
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
    #[inline(always)]
    pub fn static_exchange_at_least(
        &self,
        mv: Move,
        threshold: i32,
        value: impl Fn(PieceKind) -> i32,
    ) -> bool {
        if !S::EXTRA.is_empty() || self.with_other_captures().is_some() || threshold == i32::MIN {
            return self.static_exchange(mv, value) >= threshold;
        }
        let worth = |kind| if kind == PieceKind::KING { 0 } else { i64::from(value(kind)) };
        let mover = mv.piece().kind();
        let prize = worth(mv.promotion().unwrap_or(mover));
        let gain = mv.captured().map_or(0, |prey| worth(prey.kind())) + prize - worth(mover);
        let margin = gain - i64::from(threshold);
        let may_promote = Bitboard::BACK_RANKS.contains(mv.to());
        if (margin < 0) | (mover == PieceKind::KING) | (prize <= margin) & !may_promote {
            return margin >= 0;
        }
        self.survives_recaptures(mv, prize, margin, worth)
    }

    #[inline(always)]
    fn with_other_captures(&self) -> Option<&Position> {
        use Variant::{Antichess, Atomic, Crazyhouse};
        self.as_variant()
            .filter(|position| matches!(position.variant(), Antichess | Atomic | Crazyhouse))
    }

    /// The sides take turns to capture the `prize`. The one that captured last has its way unless
    /// it then loses more than `margin`. This chooses the same captors as [`Position::recapture`].
    fn survives_recaptures(
        &self,
        mv: Move,
        mut prize: i64,
        mut margin: i64,
        worth: impl Fn(PieceKind) -> i64,
    ) -> bool {
        let target = mv.to();
        let promotion = match Bitboard::BACK_RANKS.contains(target) {
            true => worth(S::PROMOTIONS[0]) - worth(PieceKind::PAWN),
            false => 0,
        };
        let pawns = |color: Color| attacks::pawn(!color, target) & self.by_color(color);
        let leapers = (pawns(Color::White) | pawns(Color::Black)) & self.by_kind(PieceKind::PAWN)
            | attacks::knight(target) & self.by_kind(PieceKind::KNIGHT)
            | attacks::king(target) & self.by_kind(PieceKind::KING);
        let attackers = |occupied| {
            let sliders = attacks::bishop(target, occupied) & self.diagonal_sliders()
                | attacks::rook(target, occupied) & self.orthogonal_sliders();
            (leapers | sliders) & occupied
        };

        let mut occupied = self.occupied() - mv.from() - mv.victim_square();
        let mut winner = self.turn();
        while prize + promotion.max(0) > margin {
            let captors = attackers(occupied) & self.by_color(!winner);
            if (captors - self.by_kind(PieceKind::KING)).is_empty() {
                let king_captures = !captors.is_empty()
                    && prize > margin
                    && !attackers(occupied - captors).meets(self.by_color(winner));
                return king_captures != (winner == self.turn());
            }
            let (cost, from) = self.cheapest(captors, &worth);
            let bonus = if self.by_kind(PieceKind::PAWN).contains(from) { promotion } else { 0 };
            if prize + bonus <= margin {
                break;
            }
            margin = prize + bonus - margin - 1;
            prize = cost + bonus;
            winner = !winner;
            occupied -= from;
        }
        winner == self.turn()
    }

    /// The least worth among some standard pieces, kings aside, and the first square that has it.
    #[inline(always)]
    fn cheapest(&self, pieces: Bitboard, worth: impl Fn(PieceKind) -> i64) -> (i64, Square) {
        // With the square in the low bits, one minimum finds both.
        let mut least = i64::MAX;
        for &kind in &PieceKind::STANDARD[..5] {
            let of_kind = pieces & self.by_kind(kind);
            let ranked = worth(kind) << 6 | of_kind.first_or_a1() as i64;
            least = least.min(select_unpredictable(of_kind.is_empty(), i64::MAX, ranked));
        }
        (least >> 6, Square::wrapping(least as u32))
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
        let captors = (attackers - self.by_kind(PieceKind::KING)).into_iter();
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

impl Position {
    /// The exchange, played out with the variant's legal moves.
    #[cold]
    fn legal_exchange(&self, mv: Move, value: &dyn Fn(PieceKind) -> i32) -> i64 {
        let worth = |kind| match kind {
            // More than any material, and so small that no sum overflows.
            PieceKind::KING if self.variant() != Variant::Antichess => 1 << 48,
            _ => i64::from(value(kind)),
        };
        let signed =
            |piece: Piece| worth(piece.kind()) * if piece.color() == self.turn() { 1 } else { -1 };
        let gains = self.changes(mv).map(|change| match change {
            Change::Placed(piece, _) | Change::Pocketed(piece) => signed(piece),
            Change::Lifted(piece, _) | Change::Unpocketed(piece) => -signed(piece),
        });
        let after = self.after(mv);
        let replies = after.legal_moves();
        let recaptures = |reply: &&Move| reply.captured_on() == Some(mv.to());
        let cheapest =
            replies.iter().filter(recaptures).min_by_key(|reply| worth(reply.piece().kind()));
        let loss = cheapest.map_or(0, |&reply| after.legal_exchange(reply, value));
        let is_forced = replies.iter().all(|reply| recaptures(&reply));
        gains.sum::<i64>() - if is_forced { loss } else { loss.max(0) }
    }
}
