use super::MoveText;
use crate::{
    Bitboard, CastlingNotation, CastlingSide, Move, PieceKind, PieceSet, Position, Square,
};

impl Move {
    /// The move as UCI text, with castling in the chosen form. [`Position::uci`] chooses for you.
    #[inline]
    pub fn uci(self, castling: CastlingNotation) -> MoveText {
        if self.is_null() {
            return MoveText::new("0000");
        }
        let mut text = MoveText::new("");
        if self.is_drop() {
            text.push(self.piece().kind().letter());
            text.push('@');
        } else {
            text.push_square(self.from());
        }
        text.push_square(match (self.castling_rook(), castling) {
            (Some((rook, _)), CastlingNotation::KingTakesRook) => rook,
            _ => self.to(),
        });
        if let Some(kind) = self.promotion() {
            text.push(kind.letter().to_ascii_lowercase());
        }
        text
    }
}

impl<S: PieceSet> Position<S> {
    /// A move as UCI text. Castling is `e1g1`, or king-takes-rook in Chess960.
    #[inline]
    pub fn uci(&self, mv: Move) -> MoveText {
        use CastlingNotation::{KingMove, KingTakesRook};
        mv.uci(if self.is_chess960() { KingTakesRook } else { KingMove })
    }

    /// A legal move in standard algebraic notation, as short as the PGN standard has it. In a
    /// variant, `#` marks any move after which a side has won.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let position = Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w")?;
    /// assert_eq!(position.san(position.parse_move("a1a8")?), "Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> MoveText {
        let mut text = match mv.castling_side() {
            Some(CastlingSide::KingSide) => MoveText::new("O-O"),
            Some(CastlingSide::QueenSide) => MoveText::new("O-O-O"),
            None if mv.is_null() => return MoveText::new("--"),
            None if mv.is_drop() => self.uci(mv),
            None => self.san_without_suffix(mv),
        };
        if self.as_variant().is_some_and(|position| position.after(mv).winner().is_some()) {
            text.push('#');
        } else if self.gives_check(mv) {
            text.push(if self.after(mv).legal_move_count() == 0 { '#' } else { '+' });
        }
        text
    }

    fn san_without_suffix(&self, mv: Move) -> MoveText {
        let from = mv.from();
        let kind = mv.piece().kind();
        let mut text = MoveText::new("");
        let is_pawn = kind == PieceKind::PAWN;
        let others = self.by_piece(mv.piece()) - self.by_kind(PieceKind::PAWN) - from;
        let may_have_rival = !S::EXTRA.is_empty()
            || others.meets(self.attackers_given(mv.to(), self.turn(), self.occupied()));
        text.push_if(!is_pawn, kind.letter());
        if may_have_rival && !is_pawn {
            let rivals = self.rivals(mv);
            let shares_file = rivals.meets(Bitboard::file_of(from));
            let needs_file =
                !rivals.is_empty() && (!shares_file || rivals.meets(Bitboard::rank_of(from)));
            text.push_if(needs_file, from.file());
            text.push_if(shares_file, (b'0' + from.rank()).into());
        }
        text.push_if(is_pawn & mv.is_capture(), from.file());
        text.push_if(mv.is_capture(), 'x');
        text.push_square(mv.to());
        if let Some(kind) = mv.promotion() {
            text.push('=');
            text.push(kind.letter());
        }
        text
    }

    /// The other pieces of the mover's kind that may legally go to the same square.
    pub(super) fn rivals(&self, mv: Move) -> Bitboard {
        let mut others = self.by_piece(mv.piece()) - mv.from();
        // A standard piece other than a pawn reaches a square only if it is attacked from there.
        if S::EXTRA.is_empty() && mv.piece().kind() != PieceKind::PAWN {
            others &= Self::attacks_of(mv.piece(), mv.to(), self.occupied());
        }
        let may_go = |&from: &Square| self.legal_step(from, mv.to(), None).is_some();
        others.into_iter().filter(may_go).collect()
    }
}
