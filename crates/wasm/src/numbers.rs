//! The numbers by which JavaScript names a record's nodes. Unlike a `NodeId`, a number still names
//! the same node after the record has been packed and unpacked.

use std::{collections::HashMap, iter};

use bitply_pgn::{Node, NodeId, Record};

use crate::pack::{Packer, Unpacker};

/// Numbers start at 1, and none is used twice. JavaScript gets them as `f64`, which is exact.
#[derive(Default)]
pub struct Numbers {
    ids: HashMap<u64, NodeId>,
    numbers: HashMap<NodeId, u64>,
    latest: u64,
}

/// A node and all that follow it, in an order that depends only on the shape of the tree.
pub fn subtree(first: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut waiting = vec![first];
    iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(node.children())))
}

impl Numbers {
    /// A node gets its number when it is first asked for.
    pub fn of(&mut self, id: NodeId) -> f64 {
        if let Some(&number) = self.numbers.get(&id) {
            return number as f64;
        }
        self.latest += 1;
        self.insert(self.latest, id);
        self.latest as f64
    }

    pub fn id(&self, number: f64) -> Option<NodeId> {
        self.ids.get(&(number as u64)).copied()
    }

    pub fn forget(&mut self, id: NodeId) -> Option<f64> {
        let number = self.numbers.remove(&id)?;
        self.ids.remove(&number);
        Some(number as f64)
    }

    pub fn pack(&self, record: &Record, out: &mut Packer) {
        out.number(self.latest);
        if self.latest > 0 {
            for node in subtree(record.root()) {
                out.number(self.numbers.get(&node.id()).copied().unwrap_or(0));
            }
        }
    }

    pub fn unpack(record: &Record, input: &mut Unpacker<'_>) -> Numbers {
        let mut numbers = Numbers { latest: input.number(), ..Numbers::default() };
        if numbers.latest > 0 {
            for node in subtree(record.root()) {
                if let number @ 1.. = input.number() {
                    numbers.insert(number, node.id());
                }
            }
        }
        numbers
    }

    fn insert(&mut self, number: u64, id: NodeId) {
        self.ids.insert(number, id);
        self.numbers.insert(id, number);
    }
}
