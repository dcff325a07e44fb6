use std::{fs::File, io::Read, path::PathBuf};

use bitply_glue::sorted_book;
use pyo3::{prelude::*, types::PyBytes};

use crate::{convert, errors, position, shared_move::SharedMove};

const MOST_BYTES: u64 = 1 << 30;

/// A Polyglot opening book, from a path or from bytes. A damaged one raises `BitplyError`.
#[pyclass(module = "bitply", frozen)]
pub struct Book(bitply_core::Book<Vec<u8>>);

#[pymethods]
impl Book {
    #[new]
    fn new(source: &Bound<PyAny>) -> PyResult<Book> {
        if let Ok(bytes) = source.cast::<PyBytes>() {
            let book = sorted_book(bytes.as_bytes().to_vec()).and_then(bitply_core::Book::new);
            return book.map(Book).map_err(|fault| errors::other("bad_book", fault));
        }
        let path: PathBuf = source.extract()?;
        let mut bytes = Vec::new();
        let read =
            source.py().detach(|| File::open(&path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        let name = path.display();
        if read.map_err(|error| errors::of_file(error, source))? as u64 > MOST_BYTES {
            return Err(errors::other("too_large", format!("{name} is past the limit of 1 GiB")));
        }
        sorted_book(bytes)
            .and_then(bitply_core::Book::new)
            .map(Book)
            .map_err(|fault| errors::other("bad_book", format!("{name}: {fault}")))
    }

    /// The legal moves that the book has for a `Position` or a FEN, each with its weight.
    fn moves(&self, position: &Bound<PyAny>) -> PyResult<Vec<(SharedMove, u16)>> {
        let line = position::resolve(Some(position), false, None)?;
        let position = line.position();
        convert::only_chess("a Polyglot book", position)?;
        Ok(self
            .0
            .moves(position)
            .map(|(mv, weight)| (SharedMove::new(mv, position), weight))
            .collect())
    }
}
