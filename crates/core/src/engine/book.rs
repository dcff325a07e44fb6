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
pub struct Book<B> {
    bytes: B,
    is_sorted: bool,
}

/// Why some bytes are no Polyglot book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// That size is no whole number of entries.
    #[error("the book is cut short, or no Polyglot book: its {0} bytes are no multiple of 16")]
    Size(usize),
    /// Many entries have a lower key than the one before. The first is at that byte.
    #[error(
        "the book is damaged, or no Polyglot book: many entries are out of order, the first at byte {0}"
    )]
    Order(usize),
}

impl<B: AsRef<[u8]>> Book<B> {
    /// Checks the whole book once.
    ///
    /// A book should be sorted by key. One with a few misplaced entries is read whole too, but each
    /// look-up then passes over all of it.
    ///
    /// # Errors
    /// The bytes are not whole entries, or over an eighth of the entries are out of order.
    pub fn new(bytes: B) -> Result<Book<B>, BookError> {
        let (entries, rest) = bytes.as_ref().as_chunks();
        if !rest.is_empty() {
            return Err(BookError::Size(bytes.as_ref().len()));
        }
        let mut misplaced =
            (1..entries.len()).filter(|&index| key(&entries[index - 1]) > key(&entries[index]));
        match (misplaced.next(), misplaced.count()) {
            (Some(first), more) if more > entries.len() / 8 => {
                Err(BookError::Order(first * size_of::<Entry>()))
            }
            (first, _) => Ok(Book { is_sorted: first.is_none(), bytes }),
        }
    }

    /// A position's moves with their weights, in the book's order. Those that are illegal there, or
    /// have the weight 0 that marks a deleted move, are left out. A book is of standard chess, so it
    /// has no moves for a variant.
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = (Move, u16)> {
        let (entries, _) = self.bytes.as_ref().as_chunks();
        let wanted = position.try_polyglot_key();
        let place = |is_before: fn(&Option<u64>, &Option<u64>) -> bool| {
            entries.partition_point(|entry| is_before(&Some(key(entry)), &wanted))
        };
        let candidates = if self.is_sorted {
            &entries[place(PartialOrd::lt)..place(PartialOrd::le)]
        } else {
            entries
        };
        let own = candidates.iter().filter(move |entry| Some(key(entry)) == wanted);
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
        write!(f, "Book({} entries)", self.bytes.as_ref().len() / size_of::<Entry>())
    }
}
