use std::collections::BinaryHeap;

use bitply_core::{Book, BookError};

/// Checks the bytes of a Polyglot book, and puts any misplaced entry in its place, so that each
/// look-up is a binary search.
///
/// # Errors
/// As [`Book::new`].
pub fn sorted_book(bytes: Vec<u8>) -> Result<Vec<u8>, BookError> {
    Book::new(&bytes)?;
    let (entries, _) = bytes.as_chunks::<16>();
    // An entry starts with its key, big-endian. With the index, a position's moves keep their order.
    let keys = entries.iter().map(|entry| entry.first_chunk::<8>().copied()).zip(0..);
    if keys.clone().is_sorted() {
        return Ok(bytes);
    }
    // A heap sort adds far less to the npm package than `sort` does.
    let order = keys.collect::<BinaryHeap<(_, usize)>>().into_sorted_vec();
    Ok(order.into_iter().flat_map(|(_, index)| entries[index]).collect())
}
