//! The moves that led to a position, as a list that is copied in constant time. Lines that begin
//! alike share their beginning, so every node of a tree can keep its own.

use std::{iter, sync::Arc};

use bitply_core::Undo;

/// A linked list of moves, from the last back to the first.
#[derive(Clone, Default)]
pub struct Trail(Option<Arc<Link>>);

struct Link {
    undo: Undo,
    earlier: Trail,
}

impl Trail {
    /// This list, followed by one more move.
    #[must_use]
    pub fn then(&self, undo: Undo) -> Trail {
        Trail(Some(Arc::new(Link { undo, earlier: self.clone() })))
    }

    pub(crate) fn pop(&mut self) -> Option<Undo> {
        let last = self.0.take()?;
        *self = last.earlier.clone();
        Some(last.undo)
    }

    pub(crate) fn backwards(&self) -> impl Iterator<Item = Undo> {
        iter::successors(self.0.as_deref(), |link| link.earlier.0.as_deref()).map(|link| link.undo)
    }
}

/// A loop, because the default drop recurses and would overflow the stack on a long game.
impl Drop for Trail {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.earlier.0.take();
        }
    }
}
