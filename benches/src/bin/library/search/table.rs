//! A transposition table that keeps every position, by linear probing.

const SLOTS: usize = 1 << 18;

/// How the true score compares with the stored one.
#[derive(Clone, Copy)]
pub enum Bound {
    AtMost,
    Exact,
    AtLeast,
}

impl Bound {
    pub fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub score: i32,
    pub best: u16,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    /// The score, if it settles a search with this depth and window.
    pub fn cutoff(self, depth: u8, alpha: i32, beta: i32) -> Option<i32> {
        let settles = match self.bound {
            Bound::AtMost => self.score <= alpha,
            Bound::Exact => true,
            Bound::AtLeast => self.score >= beta,
        };
        (settles && self.depth >= depth).then_some(self.score)
    }
}

pub struct Table(Vec<Option<Entry>>);

impl Table {
    pub fn new() -> Table {
        Table(vec![None; SLOTS])
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        let mut slots = (0..SLOTS).map(|step| (key as usize).wrapping_add(step) % SLOTS);
        let slot = slots.find(|&slot| self.0[slot].is_none_or(|entry| entry.key == key));
        slot.expect("the searches are too small to fill the table")
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.slot(key)]
    }

    #[inline]
    pub fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        self.0[slot] = Some(entry);
    }
}
