use bitply_core::{Book, BookError};

/// Checks the bytes of a Polyglot book, and puts any misplaced entry in its place, so that each
/// look-up is a binary search.
///
/// # Errors
/// As [`Book::new`].
pub fn sorted_book(mut bytes: Vec<u8>) -> Result<Vec<u8>, BookError> {
    Book::new(&bytes)?;
    let (entries, _) = bytes.as_chunks_mut::<16>();
    // An entry starts with its key, big-endian. The sort is stable, so a position's moves keep their order.
    if !entries.is_sorted_by_key(|entry| entry.first_chunk::<8>().copied()) {
        entries.sort_by_key(|entry| entry.first_chunk::<8>().copied());
    }
    Ok(bytes)
}
