use crate::{Color, Move, PieceKind, PieceSet, Position, Square};

const PROMOTION: u16 = 1 << 15;
const DROP: u16 = 1 << 14;

impl Move {
    /// The move in 16 bits, for hash tables and books. [`Position::decode_move`] reads it.
    ///
    /// The code is stable across releases. Bits 0 to 5 are the target's index, and bits 6 to 11 the
    /// origin's; castling is king-takes-rook. A promotion sets bit 15, and has the origin's column
    /// in bits 6 to 8 and the new piece's place in the alphabet, from A = 0, in bits 9 to 13.
    /// A drop sets bit 14, and has its piece in bits 6 to 8, from 0 for a pawn to 4 for a queen.
    /// 0 is no move, and the code of the null move.
    #[inline]
    pub fn code(self) -> u16 {
        let from = self.from();
        let to = self.castling_rook().map_or(self.to(), |(rook, _)| rook);
        match self.promotion() {
            None if self.is_null() => 0,
            None if self.is_drop() => DROP | (self.piece().kind().index() as u16) << 6 | to as u16,
            None => (from as u16) << 6 | to as u16,
            Some(kind) => {
                let letter = (kind.letter() as u16).wrapping_sub('A' as u16);
                PROMOTION | letter << 9 | u16::from(from.column()) << 6 | to as u16
            }
        }
    }
}

impl<S: PieceSet> Position<S> {
    /// The legal move that has this [code](Move::code). Any 16 bits are safe to try, such as those
    /// of a hash collision, and no moves are generated.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let position = Position::startpos();
    /// let mv = position.parse_move("Nf3")?;
    /// assert_eq!(position.decode_move(mv.code()), Some(mv));
    /// assert_eq!(position.after(mv).decode_move(mv.code()), None);
    /// # Ok::<(), bitply_core::MoveError>(())
    /// ```
    #[inline]
    pub fn decode_move(&self, code: u16) -> Option<Move> {
        let from = Square::wrapping(u32::from(code) >> 6);
        let to = Square::wrapping(code.into());
        let mv = if code & PROMOTION != 0 {
            let from = Square::at(if self.turn() == Color::White { 6 } else { 1 }, from.column());
            let kind = PieceKind::from_letter((b'A' + (code >> 9 & 31) as u8).into())?;
            self.legal_step(from, to, Some(kind))
        } else if code & DROP != 0 {
            self.find_drop(*PieceKind::STANDARD.get(from.index())?, to).ok()
        } else if (self.castling_rooks() & self.by_color(self.turn())).contains(to) {
            self.find_move(from, to, None).ok()
        } else {
            self.legal_step(from, to, None)
        };
        mv.filter(|mv| mv.code() == code)
    }
}
