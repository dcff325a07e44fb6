//! The start positions. Those of Chess960 have Scharnagl's numbers.

use crate::{Bitboard, Color, PieceKind, Position, Setup, Square, Variant};

impl Variant {
    /// The usual start position.
    #[expect(clippy::missing_panics_doc, reason = "the FENs are constants")]
    pub fn startpos(self) -> Position {
        self.read_fen(self.start_fen(), false).expect("each start is valid")
    }

    /// The start with a [Chess960 array](Position::chess960), if the number is below 960. In Horde
    /// only Black has that array. Racing Kings has no such start.
    pub fn chess960(self, number: u16) -> Option<Position> {
        let shuffled = Position::chess960(number)?;
        let mut setup = self.startpos().to_setup();
        let armies = match self {
            Variant::RacingKings => return None,
            Variant::Horde => shuffled.by_color(Color::Black),
            _ => Bitboard::FULL,
        };
        for square in Square::ALL.into_iter().filter(|&square| armies.contains(square)) {
            if let Some(piece) = shuffled.piece_at(square) {
                setup.put(square, piece);
            }
        }
        setup.set_castling_rooks(shuffled.castling_rooks() & armies);
        setup.set_chess960(true).to_position().ok()
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::startpos()
    }
}

impl Position {
    /// The start position of standard chess.
    pub fn startpos() -> Position {
        Variant::Chess.startpos()
    }

    /// The Chess960 start with this number, if it is below 960. Number 518 has the usual array.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let fen = Position::chess960(0).unwrap().fen().to_string();
    /// assert_eq!(fen, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
    /// ```
    pub fn chess960(number: u16) -> Option<Position> {
        Position::double_chess960(number, number)
    }

    /// The start in which each side has its own Chess960 array, if both numbers are below 960.
    pub fn double_chess960(white: u16, black: u16) -> Option<Position> {
        let mut setup = Setup::empty();
        for (color, number) in [(Color::White, white), (Color::Black, black)] {
            for (column, kind) in (0..).zip(back_rank(number.into())?) {
                setup.put(Square::at(color.row(0), column), kind.of(color));
                setup.put(Square::at(color.row(1), column), PieceKind::PAWN.of(color));
            }
            let rooks = setup.castling_rooks() | setup.squares_of(PieceKind::ROOK.of(color));
            setup.set_castling_rooks(rooks);
        }
        setup.set_chess960(true).to_position().ok()
    }
}

/// The number's digits, in bases 4, 4, 6 and 10, place the bishops, the queen and the knights.
fn back_rank(number: usize) -> Option<[PieceKind; 8]> {
    let mut pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| (first, second)));
    let (first_knight, second_knight) = pairs.nth(number / 96)?;
    let mut rank = [PieceKind::ROOK; 8];
    rank[number % 4 * 2 + 1] = PieceKind::BISHOP;
    rank[number / 4 % 4 * 2] = PieceKind::BISHOP;
    // Each piece takes one of the squares that are still free, and the rooks keep the last two.
    for (kind, place) in [
        (PieceKind::QUEEN, number / 16 % 6),
        (PieceKind::KNIGHT, second_knight),
        (PieceKind::KNIGHT, first_knight),
        (PieceKind::KING, 1),
    ] {
        *rank.iter_mut().filter(|kind| **kind == PieceKind::ROOK).nth(place)? = kind;
    }
    Some(rank)
}
