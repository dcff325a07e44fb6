//! A stack that is copied in constant time. Stacks that begin alike share their beginning, so every
//! node of a game's tree can have its own.

use std::iter;

// It has no weak count, so `get_mut` is a plain load where the standard library's is a locked exchange.
use triomphe::Arc;

/// The first `len` items of a chain of runs.
pub(super) struct Steps<T> {
    last_run: Option<Arc<Run<T>>>,
    len: usize,
}

/// Items that were pushed one after another. A run grows in place until a copy shares it.
struct Run<T> {
    earlier: Steps<T>,
    items: Vec<T>,
}

impl<T> Steps<T> {
    pub(super) fn new() -> Steps<T> {
        Steps { last_run: None, len: 0 }
    }

    pub(super) fn with_capacity(capacity: usize) -> Steps<T> {
        let run = || Arc::new(Run { earlier: Steps::new(), items: Vec::with_capacity(capacity) });
        Steps { last_run: (capacity > 0).then(run), len: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The item is made last, so that it is written straight to its place.
    #[inline]
    pub(super) fn push(&mut self, item: impl FnOnce() -> T) {
        if !self.last_run.as_ref().is_some_and(Arc::is_unique) {
            self.start_run();
        }
        let run = self.last_run.as_mut().and_then(Arc::get_mut).expect("the run is not shared");
        run.items.truncate(self.len - run.earlier.len);
        run.items.extend(iter::once_with(item));
        self.len += 1;
    }

    /// Most nodes of a tree have a run of one item.
    fn start_run(&mut self) {
        self.leave_empty_runs();
        let earlier = Steps { last_run: self.last_run.take(), len: self.len };
        self.last_run = Some(Arc::new(Run { earlier, items: Vec::with_capacity(1) }));
    }

    /// The item stays in its run, which may be shared.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<&T> {
        self.leave_empty_runs();
        let run = self.last_run.as_deref()?;
        self.len -= 1;
        run.items.get(self.len - run.earlier.len)
    }

    #[inline]
    pub(super) fn backwards(&self) -> impl Iterator<Item = &T> {
        let (mut steps, mut items) = (self, [].as_slice());
        iter::from_fn(move || {
            while items.is_empty() {
                let run = steps.last_run.as_deref()?;
                items = &run.items[..steps.len - run.earlier.len];
                steps = &run.earlier;
            }
            items.split_off_last()
        })
    }

    #[inline]
    fn leave_empty_runs(&mut self) {
        while let Some(run) = self.last_run.as_deref().filter(|run| run.earlier.len == self.len) {
            self.last_run = run.earlier.last_run.clone();
        }
    }
}

impl<T> Clone for Steps<T> {
    #[inline]
    fn clone(&self) -> Steps<T> {
        Steps { last_run: self.last_run.clone(), len: self.len }
    }
}

/// A loop, because the default drop recurses and would overflow the stack on a long game.
impl<T> Drop for Steps<T> {
    fn drop(&mut self) {
        while let Some(mut run) = self.last_run.take().and_then(Arc::into_unique) {
            self.last_run = run.earlier.last_run.take();
        }
    }
}
