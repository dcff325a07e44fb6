use bitply_core::MAX_MOVES;

use super::Node;
use crate::lanes::{MAX_WIDTH, Vector};

/// A batch is handed on at this size, which keeps it within the first-level cache.
pub const FULL: usize = 384;
/// A first-level cache maps addresses that are 4 KiB apart to the same set.
const WORDS_IN_PAGE: usize = 512;
/// Thirteen cache lines, so that the five columns start evenly spread over those sets.
const STAGGER: usize = 13 * 8;
/// The children of one more vector of parents always fit after [`FULL`].
pub const CAPACITY: usize =
    (FULL + MAX_WIDTH * (MAX_MOVES + 2)).next_multiple_of(WORDS_IN_PAGE) + STAGGER;

const PARENT: usize = 4;
type Columns = [[u64; CAPACITY]; 5];

/// Many nodes, stored plane by plane so that a vector load takes one plane of several. Each node
/// has the index of the parent that its count belongs to.
pub struct Batch {
    /// Zeroed pages cost nothing until they are touched, and most never are.
    storage: Box<[u64]>,
    len: usize,
}

impl Default for Batch {
    fn default() -> Batch {
        Batch { storage: vec![0; 5 * CAPACITY + MAX_WIDTH].into(), len: 0 }
    }
}

impl Batch {
    /// The number of nodes.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no node.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The nodes, in order.
    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Node> {
        let [diagonal, orthogonal, special, moved, _] = self.columns();
        (0..self.len.min(CAPACITY))
            .map(|index| Node([diagonal[index], orthogonal[index], special[index], moved[index]]))
    }

    /// The index of each node's parent.
    #[inline(always)]
    pub fn parents(&self) -> &[u64] {
        &self.columns()[PARENT][..self.len]
    }

    /// Replaces the contents with at most [`FULL`] nodes, each its own parent.
    pub fn fill(&mut self, nodes: impl Iterator<Item = Node>) {
        let columns = self.columns_mut();
        let mut len = 0;
        for node in nodes {
            for (column, plane) in columns.iter_mut().zip(node.0) {
                column[len] = plane;
            }
            columns[PARENT][len] = len as u64;
            len += 1;
        }
        self.close(len);
    }

    /// Drops all nodes.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The planes of one vector of nodes. Lanes past the end hold empty boards, which have no moves.
    #[inline(always)]
    pub(super) fn planes<V: Vector>(&self, start: usize) -> [V; 4] {
        let columns = self.columns();
        unroll!(4, |plane| V::load(window(&columns[plane], start)),)
    }

    /// What one vector of nodes has in place of its parents' indices.
    #[inline(always)]
    pub(super) fn labels<V: Vector>(&self, start: usize) -> V {
        V::load(window(&self.columns()[PARENT], start))
    }

    /// Appends. [`Batch::close`] ends the writing.
    #[inline(always)]
    pub(super) fn writer(&mut self) -> Writer<'_> {
        Writer { len: self.len, columns: self.columns_mut() }
    }

    /// Ends the batch after so many nodes.
    #[inline(always)]
    pub fn close(&mut self, len: usize) {
        self.len = len;
        for column in self.columns_mut() {
            *window_mut(column, len) = [0; MAX_WIDTH];
        }
    }

    /// Skips to a cache line's start, so that no load straddles two.
    #[inline(always)]
    fn alignment(&self) -> usize {
        self.storage.as_ptr().addr().wrapping_neg() % 64 / 8
    }

    #[inline(always)]
    fn columns(&self) -> &Columns {
        let (columns, _) = self.storage[self.alignment()..].as_chunks();
        columns.first_chunk().expect("the storage has room for five columns")
    }

    #[inline(always)]
    fn columns_mut(&mut self) -> &mut Columns {
        let start = self.alignment();
        let (columns, _) = self.storage[start..].as_chunks_mut();
        columns.first_chunk_mut().expect("the storage has room for five columns")
    }
}

pub(super) struct Writer<'a> {
    columns: &'a mut Columns,
    pub(super) len: usize,
}

impl Writer<'_> {
    /// Appends the nodes of the lanes in which `chosen` is not zero.
    #[inline(always)]
    pub(super) fn push<V: Vector>(&mut self, chosen: V, planes: [V; 4], parents: V) {
        self.push_lanes(chosen.nonzero(), planes, parents);
    }

    /// Appends some lanes of a vector of nodes that lies later in this batch.
    #[inline(always)]
    pub(super) fn push_again<V: Vector>(&mut self, start: usize, lanes: u32) {
        let planes = unroll!(4, |plane| V::load(window(&self.columns[plane], start)));
        self.push_lanes(lanes, planes, V::load(window(&self.columns[PARENT], start)));
    }

    /// Whether the children of one more vector of parents might not fit.
    #[inline(always)]
    pub(super) fn is_nearly_out_of_room<V: Vector>(&self) -> bool {
        self.len + V::WIDTH * MAX_MOVES + 2 * MAX_WIDTH >= CAPACITY
    }

    #[inline(always)]
    fn push_lanes<V: Vector>(&mut self, lanes: u32, planes: [V; 4], parents: V) {
        let len = self.len;
        assert!(len < CAPACITY - MAX_WIDTH);
        unroll!(4, |plane| planes[plane]
            .store_packed(lanes, window_mut(&mut self.columns[plane], len)),);
        parents.store_packed(lanes, window_mut(&mut self.columns[PARENT], len));
        self.len += lanes.count_ones() as usize;
    }
}

#[inline(always)]
fn window(values: &[u64], start: usize) -> &[u64; MAX_WIDTH] {
    values[start..].first_chunk().expect("there is a vector of slack after the last node")
}

#[inline(always)]
pub(super) fn window_mut(values: &mut [u64], start: usize) -> &mut [u64; MAX_WIDTH] {
    values[start..].first_chunk_mut().expect("there is a vector of slack after the last node")
}
