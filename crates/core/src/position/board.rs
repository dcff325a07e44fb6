//! Where the pieces stand, held twice: as bitboards for sets, and as a mailbox for squares.

use crate::{Bitboard, Color, Piece, PieceKind, PieceSet, Square};

/// All kinds beyond the standard six share this bitboard, and the mailbox tells them apart.
const EXTRA_SLOT: usize = 7;
/// No kind has the number 0, so that bitboard is free for the promoted pieces of Crazyhouse.
const PROMOTED_SLOT: usize = 0;

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Board {
    /// Piece codes, with 0 for an empty square.
    pub(crate) mailbox: [u8; 64],
    pub(crate) colors: [Bitboard; 2],
    /// Indexed by a piece code's kind.
    kinds: [Bitboard; 8],
}

impl Board {
    pub(crate) const EMPTY: Board =
        Board { mailbox: [0; 64], colors: [Bitboard::EMPTY; 2], kinds: [Bitboard::EMPTY; 8] };

    /// The bitboards are made from four planes, one for each bit of the codes.
    #[inline]
    pub(crate) fn of_standard_pieces(mailbox: [u8; 64]) -> Board {
        // The product gathers the lowest bit of each byte in the top byte.
        let gather =
            |bytes: u64| (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let [black, ones, twos, fours] = [0, 1, 2, 3].map(|bit| {
            let ranks = mailbox.as_chunks().0.iter().rev();
            Bitboard::from_bits(
                ranks.fold(0, |plane, &rank| plane << 8 | gather(u64::from_le_bytes(rank) >> bit)),
            )
        });
        let mut board =
            Board { mailbox, colors: [(ones | twos | fours) - black, black], ..Board::EMPTY };
        for slot in 1..EXTRA_SLOT {
            let having = |plane: Bitboard, digit| if slot & digit == 0 { !plane } else { plane };
            board.kinds[slot] = having(ones, 1) & having(twos, 2) & having(fours, 4);
        }
        board
    }

    #[inline]
    fn slot<S: PieceSet>(code: u8) -> usize {
        let kind = code as usize >> 1;
        if S::EXTRA.is_empty() { kind & 7 } else { kind.min(EXTRA_SLOT) }
    }

    #[inline]
    pub(crate) fn toggle<S: PieceSet>(&mut self, code: u8, squares: Bitboard) {
        self.kinds[Board::slot::<S>(code)] ^= squares;
        self.colors[code as usize & 1] ^= squares;
    }

    #[inline]
    pub(crate) fn extras(&self) -> Bitboard {
        self.kinds[EXTRA_SLOT]
    }

    #[inline]
    pub(crate) fn promoted(&self) -> Bitboard {
        self.kinds[PROMOTED_SLOT]
    }

    #[inline]
    pub(crate) fn set_promoted(&mut self, pieces: Bitboard) {
        self.kinds[PROMOTED_SLOT] = pieces;
    }

    #[inline]
    pub(crate) fn by_kind(&self, kind: PieceKind) -> Bitboard {
        if kind.is_standard() {
            return self.kinds[kind.of(Color::White).code() as usize >> 1];
        }
        let is_kind = |&square: &Square| self.piece_at(square).map(Piece::kind) == Some(kind);
        self.extras().into_iter().filter(is_kind).collect()
    }

    #[inline]
    pub(crate) fn code_at(&self, square: Square) -> u8 {
        self.mailbox[square.index()]
    }

    #[inline]
    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        Piece::from_code(self.code_at(square))
    }
}
