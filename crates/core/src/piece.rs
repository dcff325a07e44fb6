use core::{fmt, num::NonZeroU8};

use crate::Color;

/// Kind 0 is the empty square. The standard kinds come first, so that they index a short table.
const LETTERS: &[u8; 32] = b"?PNBRQKACDEFGHIJLMOSTUVWXYZ?????";

/// A kind of piece, known by its letter. A [`PieceSet`](crate::PieceSet) gives a meaning to
/// letters beyond the standard six.
///
/// ```
/// use bitply_core::PieceKind;
///
/// assert_eq!(PieceKind::from_letter('n'), Some(PieceKind::KNIGHT));
/// assert_eq!(PieceKind::KNIGHT.to_string(), "knight");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceKind(u8);

impl PieceKind {
    /// The pawn, `P`.
    pub const PAWN: PieceKind = PieceKind(1);
    /// The knight, `N`.
    pub const KNIGHT: PieceKind = PieceKind(2);
    /// The bishop, `B`.
    pub const BISHOP: PieceKind = PieceKind(3);
    /// The rook, `R`.
    pub const ROOK: PieceKind = PieceKind(4);
    /// The queen, `Q`.
    pub const QUEEN: PieceKind = PieceKind(5);
    /// The king, `K`.
    pub const KING: PieceKind = PieceKind(6);
    /// The six kinds of standard chess, from pawn to king.
    pub const STANDARD: [PieceKind; 6] =
        [Self::PAWN, Self::KNIGHT, Self::BISHOP, Self::ROOK, Self::QUEEN, Self::KING];

    /// The kind with this ASCII letter, in either case.
    pub const fn from_letter(letter: char) -> Option<PieceKind> {
        let mut code = 1;
        while code <= 26 {
            if LETTERS[code] as char == letter.to_ascii_uppercase() {
                return Some(PieceKind(code as u8));
            }
            code += 1;
        }
        None
    }

    /// The upper-case letter.
    pub const fn letter(self) -> char {
        LETTERS[self.0 as usize] as char
    }

    /// The place in [`PieceKind::STANDARD`], for indexing tables. Other letters follow, up to 25.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The piece of this kind and that colour.
    #[inline]
    pub const fn of(self, color: Color) -> Piece {
        Piece::from_code_or_pawn(self.0 << 1 | color as u8)
    }

    #[inline]
    pub(crate) const fn is_standard(self) -> bool {
        self.0 <= Self::KING.0
    }
}

/// The name of a standard kind in lower case, or else the letter.
impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match crate::geometry::STANDARD.get(self.index()) {
            Some(definition) => f.pad(definition.name()),
            None => self.letter().fmt(f),
        }
    }
}

impl fmt::Debug for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A kind and a colour.
///
/// ```
/// use bitply_core::{Color, Piece, PieceKind};
///
/// assert_eq!(Piece::from_letter('q'), Some(PieceKind::QUEEN.of(Color::Black)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// The piece with this FEN letter: upper case is White.
    pub const fn from_letter(letter: char) -> Option<Piece> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        match PieceKind::from_letter(letter) {
            Some(kind) => Some(kind.of(color)),
            None => None,
        }
    }

    /// The FEN letter: upper case is White.
    pub const fn letter(self) -> char {
        match self.color() {
            Color::White => self.kind().letter(),
            Color::Black => self.kind().letter().to_ascii_lowercase(),
        }
    }

    /// What the piece is.
    #[inline]
    pub const fn kind(self) -> PieceKind {
        PieceKind(self.code() >> 1)
    }

    /// Whose the piece is.
    #[inline]
    pub const fn color(self) -> Color {
        if self.code() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// The place in `PNBRQKpnbrqk`, from 0 to 11, for indexing tables. Fairy pieces follow, up to 51.
    ///
    /// ```
    /// use bitply_core::{Color, PieceKind};
    ///
    /// assert_eq!(PieceKind::KNIGHT.of(Color::Black).index(), 7);
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        let (kind, color) = (self.kind().index(), self.color() as usize);
        if self.kind().is_standard() { 6 * color + kind } else { 2 * kind + color }
    }

    /// Six bits, the kind above the colour. The mailbox and moves use 0 for no piece.
    #[inline]
    pub(crate) const fn code(self) -> u8 {
        self.0.get()
    }

    #[inline]
    pub(crate) const fn from_code(code: u8) -> Option<Piece> {
        match NonZeroU8::new(code) {
            Some(code) => Some(Piece(code)),
            None => None,
        }
    }

    #[inline]
    pub(crate) const fn from_code_or_pawn(code: u8) -> Piece {
        match Piece::from_code(code) {
            Some(piece) => piece,
            None => Piece(NonZeroU8::new(2).unwrap()),
        }
    }
}

/// Colour and kind, such as `white knight`.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color().name(), self.kind())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
