//! Polyglot opening books.

use core::fmt;

use crate::{Move, PieceKind, Position, Square};

/// The position's key, the move, its weight and four unused bytes, all big-endian.
type Entry = [u8; 16];

/// A Polyglot opening book, over the bytes of its file.
///
/// ```
/// use bitply_core::{Book, Position};
///
/// let start = Position::startpos();
/// let entry = [start.polyglot_key().to_be_bytes(), [0x03, 0x1c, 0, 7, 0, 0, 0, 0]].concat();
/// assert!(Book::new(entry)?.moves(&start).eq([(start.parse_move("e4")?, 7)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Book<B>(B);

/// Why some bytes are no Polyglot book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// That size is no whole number of entries.
    #[error("the book is cut short, or no Polyglot book: its {0} bytes are no multiple of 16")]
    Size(usize),
    /// The entry at that byte has a lower key than the one before.
    #[error("the book is damaged, or no Polyglot book: the entry at byte {0} is out of order")]
    Order(usize),
}

impl<B: AsRef<[u8]>> Book<B> {
    /// Checks the whole book once.
    ///
    /// # Errors
    /// The bytes are not whole entries, sorted by key.
    pub fn new(bytes: B) -> Result<Book<B>, BookError> {
        let (entries, rest) = bytes.as_ref().as_chunks();
        if !rest.is_empty() {
            return Err(BookError::Size(bytes.as_ref().len()));
        }
        match entries.windows(2).position(|pair| key(&pair[0]) > key(&pair[1])) {
            Some(index) => Err(BookError::Order((index + 1) * size_of::<Entry>())),
            None => Ok(Book(bytes)),
        }
    }

    /// A position's moves with their weights, in the book's order. Those that are illegal there, or
    /// have the weight 0 that marks a deleted move, are left out. A book is of standard chess, so it
    /// has no moves for a variant.
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = (Move, u16)> {
        let (entries, _) = self.0.as_ref().as_chunks();
        let wanted = position.try_polyglot_key();
        let first = entries.partition_point(|entry| Some(key(entry)) < wanted);
        let own = entries[first..].iter().take_while(move |entry| Some(key(entry)) == wanted);
        own.filter_map(|entry| {
            let weight = u16::from_be_bytes([entry[10], entry[11]]);
            let mv = decode(position, u16::from_be_bytes([entry[8], entry[9]]))?;
            (weight > 0).then_some((mv, weight))
        })
    }
}

fn key(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

/// From the lowest bit: the target, the origin, and the promotion from 1 for a knight. Castling is
/// king-takes-rook.
fn decode(position: &Position, code: u16) -> Option<Move> {
    let promotion = match code >> 12 & 7 {
        0 => None,
        kind => Some(*PieceKind::STANDARD.get(usize::from(kind))?),
    };
    let from = Square::wrapping(u32::from(code) >> 6);
    position.find_move(from, Square::wrapping(code.into()), promotion).ok()
}

impl<B: AsRef<[u8]>> fmt::Debug for Book<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} entries)", self.0.as_ref().len() / size_of::<Entry>())
    }
}
