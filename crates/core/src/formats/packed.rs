use crate::{Bitboard, Color, PieceKind, Position, Setup, SetupError, Square, Variant};

const VERSION: u8 = 1;
const FLAGS: usize = 1;
const HALFMOVE_CLOCK: usize = 2;
const FULLMOVE_NUMBER: usize = 4;
const OCCUPIED: usize = 8;
const PIECES: usize = 16;

const CASTLING_ROOK: u8 = 12;
const EN_PASSANT_VICTIM: u8 = 13;

/// Why a position could not be packed, or bytes unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// There are that many pieces.
    #[error("a packed position holds at most 32 pieces, not {0}")]
    TooManyPieces(usize),
    /// The halfmove clock stands at that.
    #[error("a packed position holds a halfmove clock of at most 65535, not {0}")]
    ClockTooLarge(u32),
    /// The first byte names that version.
    #[error("the packed position has format version {0}, but this release knows only version 1")]
    UnknownVersion(u8),
    /// No position packs to these bytes, and the fault shows at that offset.
    #[error("the packed position is damaged at byte {0}")]
    Damaged(usize),
    /// The bytes were read, but the position cannot be played.
    #[error(transparent)]
    Unplayable(#[from] SetupError),
    /// The position is of that variant.
    #[error("a packed position holds only standard chess, not {}", .0.title())]
    Variant(Variant),
}

impl Position {
    /// The position in 32 bytes, for storage. Every later release reads them.
    ///
    /// Equal positions give equal bytes. Numbers are little-endian, and unused bits are 0.
    ///
    /// | Bytes | Content |
    /// |---|---|
    /// | 0 | the format's version: 1 |
    /// | 1 | bit 0: Black is to move; bit 1: Chess960 |
    /// | 2 to 3 | the halfmove clock |
    /// | 4 to 7 | the move number |
    /// | 8 to 15 | the occupied squares, with a1 as bit 0 |
    /// | 16 to 31 | four bits for each occupied square from a1 up, the low half of a byte first |
    ///
    /// The four bits are 0 to 5 for White's `PNBRQK`, 6 to 11 for Black's, 12 for a rook that has
    /// the right to castle, and 13 for a pawn that may legally be captured en passant.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let bytes = Position::startpos().pack()?;
    /// assert_eq!(Position::unpack(&bytes)?, Position::startpos());
    /// # Ok::<(), bitply_core::PackError>(())
    /// ```
    ///
    /// # Errors
    /// There are more than 32 pieces, a clock is too large for the format, or the position is of a variant.
    pub fn pack(&self) -> Result<[u8; 32], PackError> {
        if self.variant() != Variant::Chess {
            return Err(PackError::Variant(self.variant()));
        }
        let occupied = self.occupied();
        let clock = self.halfmove_clock();
        let clock = u16::try_from(clock).map_err(|_| PackError::ClockTooLarge(clock))?;
        let mut bytes = [0; 32];
        bytes[0] = VERSION;
        bytes[FLAGS] = self.turn() as u8 | u8::from(self.is_chess960()) << 1;
        bytes[HALFMOVE_CLOCK..FULLMOVE_NUMBER].copy_from_slice(&clock.to_le_bytes());
        bytes[FULLMOVE_NUMBER..OCCUPIED].copy_from_slice(&self.fullmove_number().to_le_bytes());
        bytes[OCCUPIED..PIECES].copy_from_slice(&occupied.bits().to_le_bytes());

        let victim = self.en_passant().map(|target| target.shifted(-self.turn().forward()));
        for (place, square) in numbered(occupied)? {
            let nibble = match self.piece_at(square) {
                _ if self.castling_rooks().contains(square) => CASTLING_ROOK,
                _ if victim == Some(square) => EN_PASSANT_VICTIM,
                piece => {
                    piece.map_or(0, |piece| 6 * piece.color() as u8 + piece.kind().index() as u8)
                }
            };
            bytes[PIECES + place / 2] |= nibble << (place % 2 * 4);
        }
        Ok(bytes)
    }

    /// Reads what [`Position::pack`] wrote. Any other bytes are an error.
    ///
    /// # Errors
    /// The bytes have another version, or hold no playable position.
    pub fn unpack(bytes: &[u8; 32]) -> Result<Position, PackError> {
        if bytes[0] != VERSION {
            return Err(PackError::UnknownVersion(bytes[0]));
        }
        let number = |start: usize, end: usize| {
            bytes[start..end].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let mut setup = Setup::empty();
        let turn = Color::ALL[usize::from(bytes[FLAGS] & 1)];
        setup
            .set_turn(turn)
            .set_chess960(bytes[FLAGS] & 2 != 0)
            .set_halfmove_clock(number(HALFMOVE_CLOCK, FULLMOVE_NUMBER) as u32)
            .set_fullmove_number(number(FULLMOVE_NUMBER, OCCUPIED) as u32);

        for (place, square) in numbered(Bitboard::from_bits(number(OCCUPIED, PIECES)))? {
            let offset = PIECES + place / 2;
            let piece = match bytes[offset] >> (place % 2 * 4) & 15 {
                nibble @ 0..CASTLING_ROOK => PieceKind::STANDARD[usize::from(nibble % 6)]
                    .of(Color::ALL[usize::from(nibble / 6)]),
                CASTLING_ROOK => {
                    setup.set_castling_rooks(setup.castling_rooks() | square);
                    PieceKind::ROOK.of(if square.row() == 0 { Color::White } else { Color::Black })
                }
                EN_PASSANT_VICTIM => {
                    setup.set_skipped_square(Some(square.shifted(turn.forward())));
                    PieceKind::PAWN.of(!turn)
                }
                _ => return Err(PackError::Damaged(offset)),
            };
            setup.put(square, piece);
        }

        let position = setup.to_position()?;
        let difference = position.pack()?.iter().zip(bytes).position(|(again, read)| again != read);
        difference.map_or(Ok(position), |offset| Err(PackError::Damaged(offset)))
    }
}

fn numbered(occupied: Bitboard) -> Result<impl Iterator<Item = (usize, Square)>, PackError> {
    match occupied.len() {
        0..=32 => Ok(occupied.into_iter().enumerate()),
        pieces => Err(PackError::TooManyPieces(pieces)),
    }
}
