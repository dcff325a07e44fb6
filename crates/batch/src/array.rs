//! The memory of arrays, which is used again once NumPy lets go of it.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::Error;

/// A caller's loop holds one array while the next is made, so two serve it for ever.
const MOST_SPARES: usize = 2;

/// Words, so that every type is aligned.
type Spares = Mutex<Vec<Vec<u64>>>;

/// Makes arrays of one type and shape of row. Fresh pages would cost more than filling them does.
pub(crate) struct Column {
    /// As NumPy spells it, without the byte order: a letter, and the bytes of an item.
    dtype: &'static str,
    row_shape: &'static [usize],
    spares: Arc<Spares>,
}

impl Column {
    pub(crate) fn new(dtype: &'static str, row_shape: &'static [usize]) -> Column {
        Column { dtype, row_shape, spares: Arc::default() }
    }

    /// Its contents are left over from an earlier array, so every byte must be written.
    pub(crate) fn array(&self, rows: usize) -> Result<Array, Error> {
        let item_bytes = usize::from(self.dtype.as_bytes()[1] - b'0');
        let row_bytes = item_bytes * self.row_shape.iter().product::<usize>();
        let length = rows.saturating_mul(row_bytes).div_ceil(size_of::<u64>());
        let spare = self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let words = match spare.filter(|words| words.len() == length) {
            Some(words) => words,
            None => bytemuck::try_zeroed_vec(length)
                .map_err(|()| Error::Resources(format!("the memory for {rows} rows")))?,
        };
        let shape = [&[rows], self.row_shape].concat();
        Ok(Array { words, dtype: self.dtype, shape, row_bytes, home: Arc::downgrade(&self.spares) })
    }
}

/// Rows of numbers, side by side in memory.
pub struct Array {
    words: Vec<u64>,
    dtype: &'static str,
    shape: Vec<usize>,
    row_bytes: usize,
    home: Weak<Spares>,
}

impl Array {
    /// As NumPy spells it, without the byte order.
    pub fn dtype(&self) -> &'static str {
        self.dtype
    }

    /// The number of rows comes first.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Where the items lie, for as long as the array lives.
    pub fn address(&mut self) -> usize {
        self.words.as_mut_ptr().expose_provenance()
    }

    /// The rows in parts of `rows`, each for one thread to write.
    pub(crate) fn parts(&mut self, rows: usize) -> impl Iterator<Item = Rows<'_>> {
        let row_bytes = self.row_bytes;
        let bytes = &mut bytemuck::cast_slice_mut(&mut self.words)[..self.shape[0] * row_bytes];
        bytes.chunks_mut(rows.max(1) * row_bytes).map(move |part| part.chunks_exact_mut(row_bytes))
    }
}

pub(crate) type Rows<'a> = std::slice::ChunksExactMut<'a, u8>;

impl Drop for Array {
    fn drop(&mut self) {
        let Some(home) = self.home.upgrade() else { return };
        let mut spares = home.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < MOST_SPARES {
            spares.push(std::mem::take(&mut self.words));
        }
    }
}
