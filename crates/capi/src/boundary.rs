//! C's pointers as safe values.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
};

use bitply_core::Color;

use crate::errors::{BitplyResult, Failure, Outcome};

pub fn given<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| {
        Failure::new(BitplyResult::NullPointer, "null_pointer", format_args!("{name} is null"))
    })
}

pub fn color(side: u32) -> Outcome<Color> {
    Color::ALL
        .get(side as usize)
        .copied()
        .ok_or_else(|| Failure::bad_argument("a side is 0 for White or 1 for Black"))
}

/// Stores an answer, which is only worked out once there is a place for it.
pub fn store<T>(
    place: Option<&mut MaybeUninit<T>>,
    name: &str,
    answer: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    given(place, name)?.write(answer()?);
    Ok(())
}

/// # Safety
/// `text` is null, or a string that ends in NUL and outlives the result.
pub unsafe fn read<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    let text = given(Some(text).filter(|text| !text.is_null()), name)?;
    // SAFETY: it is not null, so the caller vouches for it.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Failure::bad_argument(&format!("{name} is not UTF-8")))
}

/// The caller's room for an answer.
pub struct Buffer<T>(*mut T, usize);

impl<T> Buffer<T> {
    /// # Safety
    /// `start` is null, or has room for `capacity` items for as long as the result lives.
    pub unsafe fn new(start: *mut T, capacity: usize) -> Buffer<T> {
        Buffer(start, capacity)
    }

    pub fn with_room(self, needed: usize) -> Outcome<Buffer<T>> {
        given(Some(()).filter(|()| !self.0.is_null()), "the buffer")?;
        if needed > self.1 {
            let message = format!("the buffer has room for {}, but needs it for {needed}", self.1);
            return Err(Failure::new(BitplyResult::BufferTooSmall, "buffer_too_small", message));
        }
        Ok(self)
    }

    /// Writes all the items or none.
    pub fn fill(self, items: impl ExactSizeIterator<Item = T>) -> Outcome {
        let Buffer(start, capacity) = self.with_room(items.len())?;
        for (index, item) in (0..capacity).zip(items) {
            // SAFETY: the pointer is not null, and the index is below the capacity.
            unsafe { start.add(index).write(item) };
        }
        Ok(())
    }
}

impl Buffer<c_char> {
    pub fn write(self, text: impl ToString) -> Outcome {
        self.fill((text.to_string() + "\0").bytes().map(|byte| byte as c_char))
    }

    pub fn write_measured(self, text: &str, length: Option<&mut MaybeUninit<usize>>) -> Outcome {
        store(length, "length", || Ok(text.len()))?;
        self.write(text)
    }
}
