//! A shortcut for the SAN that fills databases, and for UCI text. Whatever it does not settle goes the long way.

use crate::{Bitboard, Move, PieceKind, PieceSet, Position, Square, Variant, attacks};

impl<S: PieceSet> Position<S> {
    /// The one legal move for a text such as `e4`, `exd5`, `Nf3`, `Raxd1+` or `g1f3`. Castling and
    /// promotion are left out, and so is en passant in SAN.
    #[inline]
    pub(super) fn usual_move(&self, text: &[u8]) -> Option<Move> {
        let text = &text[..text.len() - usize::from(matches!(text.last()?, b'+' | b'#'))];
        let &[file, rank] = text.last_chunk()?;
        let &first = text.first()?;
        let to = Square::from_row_column(rank.wrapping_sub(b'1'), file.wrapping_sub(b'a'))?;
        let us = self.turn();
        let before = &text[..text.len() - 2];
        if !S::EXTRA.is_empty()
            || self.variant() != Variant::Chess
            || self.by_color(us).contains(to)
        {
            return None;
        }
        if let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = before {
            return self.legal_step(Square::at(rank - b'1', file - b'a'), to, None);
        }
        let (kind, candidates) = match first {
            b'a'..=b'h' => (PieceKind::PAWN, self.usual_pawns(before, to)?),
            _ => self.usual_pieces(before, to)?,
        };
        let piece = kind.of(us);
        let mut found = None;
        for from in candidates & self.by_piece(piece) {
            let king = if kind == PieceKind::KING { to } else { self.king_unchecked(us) };
            let attackers = self.attackers_given(king, !us, (self.occupied() - from) | to);
            if (attackers - to).is_empty() && found.replace(from).is_some() {
                return None;
            }
        }
        Some(Move::new(piece, found?, to).capturing(self.board.code_at(to)))
    }

    /// Where a pawn would have to stand.
    #[inline(always)]
    fn usual_pawns(&self, before: &[u8], to: Square) -> Option<Bitboard> {
        let us = self.turn();
        let occupied = self.occupied();
        if to.row() == 0 || to.row() == 7 || before.is_empty() == occupied.contains(to) {
            return None;
        }
        if let &[file @ b'a'..=b'h', b'x'] = before {
            return Some(attacks::pawn(!us, to) & Bitboard::file_of(Square::at(0, file - b'a')));
        }
        let behind = to.shifted((!us).forward());
        let is_double = (to.row() == us.row(3)) & !occupied.contains(behind);
        before.is_empty().then(|| behind.shifted((!us).forward() * i8::from(is_double)).into())
    }

    /// The kind that the text names, and where such a piece would have to stand.
    #[inline(always)]
    fn usual_pieces(&self, before: &[u8], to: Square) -> Option<(PieceKind, Bitboard)> {
        static KINDS: [Option<PieceKind>; 256] = {
            let mut kinds = [None; 256];
            let mut index = 1;
            while index < PieceKind::STANDARD.len() {
                kinds[PieceKind::STANDARD[index].letter() as usize] =
                    Some(PieceKind::STANDARD[index]);
                index += 1;
            }
            kinds
        };
        let kind = KINDS[usize::from(*before.first()?)]?;
        let region = match before[1..before.len() - usize::from(before.ends_with(b"x"))] {
            [] => Bitboard::FULL,
            [file @ b'a'..=b'h'] => Bitboard::file_of(Square::at(0, file - b'a')),
            [rank @ b'1'..=b'8'] => Bitboard::row(rank - b'1'),
            _ => return None,
        };
        // All kinds are worked out, which costs less than a branch that cannot be predicted.
        let occupied = self.occupied();
        let reach = attacks::knight(to) & self.by_kind(PieceKind::KNIGHT)
            | attacks::king(to) & self.by_kind(PieceKind::KING)
            | attacks::bishop(to, occupied) & self.diagonal_sliders()
            | attacks::rook(to, occupied) & self.orthogonal_sliders();
        Some((kind, reach & region))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::{format, vec::Vec};

    use crate::{Position, Square};

    #[test]
    fn the_shortcut_agrees_with_the_long_way() {
        let roots = [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w",
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
        ];
        let origins = [
            "", "x", "bx", "dx", "b", "ab", "N", "Nx", "Nc", "N3x", "B", "R", "Ra", "R1", "Qx",
            "K", "Kx", "P", "b4", "b2", "e1", "a5",
        ];
        let texts: Vec<_> = Square::ALL
            .iter()
            .flat_map(|to| origins.map(|origin| format!("{origin}{to}")))
            .collect();
        let children =
            |parent: Position| parent.legal_moves().into_iter().map(move |mv| parent.after(mv));
        let positions = roots.map(|fen| Position::from_fen(fen).unwrap()).into_iter();
        let mut settled = 0;
        for position in positions.flat_map(children).flat_map(children) {
            for text in &texts {
                if let Some(mv) = position.usual_move(text.as_bytes()) {
                    assert_eq!(position.parse_any_move(text), Ok(mv), "{text} in {position:?}");
                    settled += 1;
                }
            }
        }
        assert!(settled > 100_000, "{settled}");
    }
}
