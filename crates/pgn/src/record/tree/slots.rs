//! Where a tree's nodes are kept. The room of a removed node is used again, but its id is not.

/// Names a node of one record, through any edits of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    index: u32,
    /// How many nodes the slot has held before this one.
    generation: u32,
}

/// The first value that is inserted.
pub(super) const ROOT: NodeId = NodeId { index: 0, generation: 0 };

#[derive(Clone)]
pub(super) struct Slots<T> {
    /// Each slot's generation and value.
    slots: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
}

impl<T> Slots<T> {
    pub(super) fn new() -> Slots<T> {
        Slots { slots: Vec::new(), free: Vec::new() }
    }

    pub(super) fn get(&self, id: NodeId) -> Option<&T> {
        let (generation, value) = self.slots.get(id.index as usize)?;
        value.as_ref().filter(|_| *generation == id.generation)
    }

    pub(super) fn get_mut(&mut self, id: NodeId) -> Option<&mut T> {
        let (generation, value) = self.slots.get_mut(id.index as usize)?;
        value.as_mut().filter(|_| *generation == id.generation)
    }

    pub(super) fn insert(&mut self, value: T) -> NodeId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            u32::try_from(self.slots.len() - 1).expect("2^32 nodes would take over a terabyte")
        });
        let (generation, slot) = &mut self.slots[index as usize];
        *slot = Some(value);
        NodeId { index, generation: *generation }
    }

    /// The id must be that of a living node.
    pub(super) fn remove(&mut self, id: NodeId) -> T {
        let (generation, slot) = &mut self.slots[id.index as usize];
        // A slot that has used up its generations is not used again.
        if let Some(next) = generation.checked_add(1) {
            *generation = next;
            self.free.push(id.index);
        }
        slot.take().expect("only living nodes are removed")
    }
}

#[test]
fn a_slot_is_used_again_under_a_new_id() {
    let mut slots = Slots::new();
    let first = slots.insert(0);
    let mut latest = first;
    for value in 1..100 {
        slots.remove(latest);
        latest = slots.insert(value);
        assert_eq!((slots.get(first), slots.get(latest)), (None, Some(&value)));
    }
    assert_eq!(slots.slots.len(), 1);
}
