use core::{fmt, str::FromStr};

macro_rules! squares {
    ($($name:ident)*) => {
        /// A square of the board, numbered from a1 = 0 and b1 = 1 to h8 = 63.
        ///
        /// ```
        /// use bitply_core::Square;
        ///
        /// let square: Square = "e4".parse()?;
        /// assert_eq!(square, Square::E4);
        /// assert_eq!((square.file(), square.rank()), ('e', 4));
        /// assert_eq!((square.row(), square.column()), (3, 4));
        /// # Ok::<(), bitply_core::ParseSquareError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum Square {
            $(#[doc = concat!("The square ", stringify!($name), ".")] $name,)*
        }

        impl Square {
            /// Every square, in index order.
            pub const ALL: [Square; 64] = [$(Square::$name,)*];

            /// The square that the low six bits name. The match compiles to one AND.
            #[inline(always)]
            pub(crate) const fn wrapping(index: u32) -> Square {
                match index & 63 {
                    $(index if index == Square::$name as u32 => Square::$name,)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square with this index, if it is below 64.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 { Some(Square::wrapping(index as u32)) } else { None }
    }

    /// The square at a row and column, both counted from a1 = (0, 0).
    #[inline]
    pub const fn from_row_column(row: u8, column: u8) -> Option<Square> {
        if row < 8 && column < 8 { Some(Square::at(row, column)) } else { None }
    }

    /// The square on a file (`'a'` to `'h'`, in either case) and a rank (1 to 8).
    pub const fn from_file_rank(file: char, rank: u8) -> Option<Square> {
        match column_of(file) {
            Some(column) => Square::from_row_column(rank.wrapping_sub(1), column),
            None => None,
        }
    }

    /// 0 for a1 up to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 0 for White's back rank up to 7 for Black's.
    #[inline]
    pub const fn row(self) -> u8 {
        self as u8 >> 3
    }

    /// 0 for the a-file up to 7 for the h-file.
    #[inline]
    pub const fn column(self) -> u8 {
        self as u8 & 7
    }

    /// The file's letter, `'a'` to `'h'`.
    pub const fn file(self) -> char {
        (b'a' + self.column()) as char
    }

    /// The rank's number, 1 to 8.
    pub const fn rank(self) -> u8 {
        self.row() + 1
    }

    /// The square as one side sees the board: unchanged for White, and with the ranks flipped for
    /// Black. With it, one piece-square table serves both sides.
    ///
    /// ```
    /// use bitply_core::{Color, Square};
    ///
    /// assert_eq!(Square::G8.relative_to(Color::Black), Square::G1);
    /// ```
    #[inline]
    pub const fn relative_to(self, color: crate::Color) -> Square {
        Square::wrapping(self as u32 ^ (56 * color as u32))
    }

    /// The square that many rows up and columns to the right, if it is on the board.
    pub const fn offset(self, rows: i8, columns: i8) -> Option<Square> {
        let row = self.row().wrapping_add_signed(rows);
        Square::from_row_column(row, self.column().wrapping_add_signed(columns))
    }

    #[inline]
    pub(crate) const fn at(row: u8, column: u8) -> Square {
        Square::wrapping(row as u32 * 8 + column as u32)
    }

    #[inline]
    pub(crate) const fn shifted(self, step: i8) -> Square {
        Square::wrapping((self as i32 + step as i32) as u32)
    }

    pub(crate) fn from_chars(file: char, rank: char) -> Option<Square> {
        Some(Square::at(row_of(rank)?, column_of(file)?))
    }
}

pub(crate) const fn column_of(file: char) -> Option<u8> {
    match file.to_ascii_lowercase() {
        file @ 'a'..='h' => Some(file as u8 - b'a'),
        _ => None,
    }
}

pub(crate) const fn row_of(rank: char) -> Option<u8> {
    match rank {
        '1'..='8' => Some(rank as u8 - b'1'),
        _ => None,
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column(), b'1' + self.row()];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

/// The text is not the name of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a file from a to h and a rank from 1 to 8, such as e4")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Square, ParseSquareError> {
        match *name.as_bytes() {
            [file, rank] => Square::from_chars(file.into(), rank.into()).ok_or(ParseSquareError),
            _ => Err(ParseSquareError),
        }
    }
}
