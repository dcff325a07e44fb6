//! Counting how often a position has stood. Each move finds the position's last occurrence, and adds
//! one to the count that it had there. Whole positions are compared, so keys cannot collide.

use std::{iter, mem, sync::Arc};

use bitply_core::{PieceSet, Position};

use super::Line;

/// Up to this many reversible plies, a move scans the earlier keys. The 75-move rule keeps a game
/// below that. Past it there is an index, so that a line of any length takes linear time.
const MOST_SCANNED: usize = 256;

/// How one position of a line repeats the earlier ones.
pub(super) struct Repetition<S> {
    /// The low bits of the position's key.
    key: u32,
    occurrences: u32,
    /// The plies since the last occurrence, or 0.
    distance: u32,
    /// This position and all that it could repeat, if they are too many to scan.
    index: Index<S>,
}

/// A tree in which each two bits of the key choose a branch. Its versions share their nodes.
type Index<S> = Option<Arc<Node<S>>>;

struct Node<S> {
    position: Arc<Position<S>>,
    latest: Occurrence,
    branches: [Index<S>; 4],
}

#[derive(Clone, Copy)]
struct Occurrence {
    ply: usize,
    /// From 1.
    number: u32,
}

impl<S> Repetition<S> {
    #[inline]
    pub(super) fn first(key: u64) -> Repetition<S> {
        Repetition { key: key as u32, occurrences: 1, distance: 0, index: None }
    }
}

impl<S> Clone for Repetition<S> {
    #[inline]
    fn clone(&self) -> Repetition<S> {
        Repetition { index: self.index.clone(), ..*self }
    }
}

impl<S: PieceSet> Line<S> {
    /// How many times the position has stood, counting now. No repetition counts across a null move.
    #[inline]
    pub fn occurrences(&self) -> u32 {
        self.repetition.occurrences
    }

    /// How many plies ago the position last stood, if it is a repetition.
    #[inline]
    #[doc(hidden)]
    pub fn repetition_distance(&self) -> Option<usize> {
        Some(self.repetition.distance as usize).filter(|&plies| plies > 0)
    }

    /// For the position that the last move has led to.
    #[inline]
    pub(super) fn count_repetition(&mut self) {
        let key = self.repetition.key;
        let reach = self.plies().min(self.position.reversible_plies() as usize);
        if reach > MOST_SCANNED {
            self.count_by_index();
        } else if reach >= 4
            && self.steps.backwards().take(reach).any(|step| step.before.key == key)
        {
            self.count_by_unmaking(reach);
        }
    }

    #[inline(never)]
    fn count_by_unmaking(&mut self, reach: usize) {
        let mut earlier = self.position.clone();
        for (distance, step) in iter::zip(1.., self.steps.backwards().take(reach)) {
            earlier.unmake(step.undo);
            if step.before.key == self.repetition.key && earlier.repeats(&self.position) {
                self.repetition.occurrences += step.before.occurrences;
                self.repetition.distance = distance;
                return;
            }
        }
    }

    #[cold]
    fn count_by_index(&mut self) {
        let mut index = self.steps.backwards().next().and_then(|step| step.before.index.clone());
        if index.is_none() {
            let mut line = self.clone();
            let earlier = iter::from_fn(|| line.unmake().map(|_| line.clone()));
            for line in Vec::from_iter(earlier.take(MOST_SCANNED + 1)).iter().rev() {
                line.add_to(&mut index, line.position.key());
            }
        }
        if let Some(last) = self.add_to(&mut index, self.position.key()) {
            self.repetition.occurrences += last.number;
            self.repetition.distance = (self.plies() - last.ply) as u32;
        }
        self.repetition.index = index;
    }

    /// Adds the position to an index, and returns its last occurrence there. The nodes on the way
    /// are copied, since earlier plies share them. `bits` are those of the key that are left.
    fn add_to(&self, index: &mut Index<S>, bits: u64) -> Option<Occurrence> {
        let now = |number| Occurrence { ply: self.plies(), number };
        let Some(node) = index.as_deref() else {
            let position = Arc::new(self.position.clone());
            *index =
                Some(Arc::new(Node { position, latest: now(1), branches: Default::default() }));
            return None;
        };
        let mut node =
            Node { position: node.position.clone(), branches: node.branches.clone(), ..*node };
        let last = if node.position.repeats(&self.position) {
            let number = node.latest.number + 1;
            Some(mem::replace(&mut node.latest, now(number)))
        } else {
            self.add_to(&mut node.branches[bits as usize % 4], bits / 4)
        };
        *index = Some(Arc::new(node));
        last
    }
}
