use core::fmt::{self, Write};

use crate::{Color, Piece, PieceKind, PieceSet, Position, Setup, SetupError, Square};

/// Why a board text was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardTextError {
    /// The text has that many characters.
    #[error("a board text has 65 characters, 64 squares and the turn, but this has {0}")]
    Length(usize),
    /// That character stands for that square.
    #[error("{0:?} on {1} is neither a piece nor # for an empty square")]
    Symbol(char, Square),
    /// That character ends the text.
    #[error("the last character must be 0 for White to move or 1 for Black, not {0:?}")]
    Turn(char),
    /// The text was read, but the position cannot be played.
    #[error(transparent)]
    Unplayable(#[from] SetupError),
}

fn reading_order() -> impl Iterator<Item = Square> {
    (0..64).map(|place| Square::wrapping(place ^ 56))
}

impl Position {
    /// Reads a [board text](Position::board_text). A side may castle wherever its king and rook
    /// are at home, and the clocks start afresh.
    ///
    /// # Errors
    /// The text is not of that form, or the position cannot be played.
    pub fn from_board_text(text: &str) -> Result<Position, BoardTextError> {
        let text = text.trim_matches(crate::notation::symbols::is_blank);
        let mut setup = Setup::empty();
        setup.set_turn(match (text.chars().count(), text.chars().last()) {
            (65, Some('0')) => Color::White,
            (65, Some('1')) => Color::Black,
            (65, Some(other)) => return Err(BoardTextError::Turn(other)),
            (length, _) => return Err(BoardTextError::Length(length)),
        });
        for (square, symbol) in
            reading_order().zip(text.chars()).filter(|&(_, symbol)| symbol != '#')
        {
            setup.put(
                square,
                Piece::from_letter(symbol).ok_or(BoardTextError::Symbol(symbol, square))?,
            );
        }
        for color in Color::ALL {
            let [a_file, e_file, h_file] = [0, 4, 7].map(|column| Square::at(color.row(0), column));
            if setup.piece_at(e_file) == Some(PieceKind::KING.of(color)) {
                let rooks = setup.squares_of(PieceKind::ROOK.of(color));
                let rights = setup.castling_rooks() | rooks & a_file | rooks & h_file;
                setup.set_castling_rooks(rights);
            }
        }
        Ok(setup.to_position()?)
    }
}

impl<S: PieceSet> Position<S> {
    /// The 65 characters of the GUI pipe: a8 to h1, with White in upper case and `#` for an empty
    /// square, then `0` for White to move or `1` for Black. Rights and clocks are left out.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let text = Position::startpos().board_text().to_string();
    /// assert!(text.starts_with("rnbqkbnrpppppppp####") && text.ends_with("RNBQKBNR0"));
    /// assert_eq!(Position::from_board_text(&text), Ok(Position::startpos()));
    /// ```
    pub fn board_text(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            for square in reading_order() {
                f.write_char(self.piece_at(square).map_or('#', Piece::letter))?;
            }
            write!(f, "{}", self.turn().index())
        })
    }
}
