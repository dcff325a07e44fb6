//! Adding, reordering and removing a node's children.

use bitply_core::Move;

use super::{NodeId, Tree, notes::Part};

impl Tree {
    /// Adds a legal move as the last child.
    pub(super) fn add_child(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let first = self.first_child(parent);
        let child = self.insert_child(parent, mv);
        if let Some(first) = first {
            self.notes_mut(first).push(Part::Variation(child));
        }
        child
    }

    /// Makes the variation that holds a node the first where it branches off.
    pub(super) fn promote(&mut self, mut id: NodeId) {
        while let Some((parent, _)) = self.entry(id).origin.filter(|_| !self.entry(id).is_main) {
            if self.first_child(parent) != Some(id) {
                return self.make_first(id);
            }
            id = parent;
        }
    }

    /// Makes a node the first of its parent's children.
    pub(super) fn make_first(&mut self, id: NodeId) {
        let Some((parent, _)) = self.entry(id).origin else { return };
        let siblings = &self.entry(parent).children;
        if let Some(index @ 1..) = siblings.iter().position(|&sibling| sibling == id) {
            self.replace_first(parent, |children| children[..=index].rotate_right(1));
        }
    }

    /// Removes a child and all that follows it.
    pub(super) fn remove(&mut self, parent: NodeId, id: NodeId) {
        let unlink = |children: &mut Vec<NodeId>| children.retain(|&child| child != id);
        if self.first_child(parent) == Some(id) {
            self.replace_first(parent, unlink);
        } else {
            unlink(&mut self.entry_mut(parent).children);
            self.unwrite_variation(parent, id);
        }
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            doomed.extend(self.nodes.remove(id).children);
        }
    }

    /// Takes a variation out of its siblings' text. In `1. e4 (1. d4 (1. c4))`, the variation d4
    /// holds its sibling c4, which then takes its place.
    fn unwrite_variation(&mut self, parent: NodeId, id: NodeId) {
        let parts = self.entry(id).notes.parts.iter();
        let held: Vec<_> =
            parts.filter(|part| matches!(part, Part::Variation(_))).cloned().collect();
        let place = self.entry(parent).children.iter().find_map(|&sibling| {
            let mut parts = self.entry(sibling).notes.parts.iter();
            Some((sibling, parts.position(|part| *part == Part::Variation(id))?))
        });
        let (holder, index) = place.expect("each variation is written after one of its siblings");
        self.notes_mut(holder).parts.to_mut().splice(index..=index, held);
    }

    /// Changes the children so that another is first, and then writes the others after it.
    fn replace_first(&mut self, parent: NodeId, change: impl FnOnce(&mut Vec<NodeId>)) {
        self.mark_main_line_after(parent, false);
        change(&mut self.entry_mut(parent).children);
        self.mark_main_line_after(parent, true);

        let children = self.entry(parent).children.clone();
        for &child in &children {
            self.notes_mut(child).remove_parts(|part| matches!(part, Part::Variation(_)));
        }
        if let Some((&first, others)) = children.split_first() {
            let notes = self.notes_mut(first);
            notes.put_all_after_move();
            others.iter().for_each(|&other| notes.push(Part::Variation(other)));
        }
    }

    /// Does nothing if `parent` is in a variation.
    fn mark_main_line_after(&mut self, parent: NodeId, is_main: bool) {
        if self.entry(parent).is_main {
            self.end = parent;
            while let Some(child) = self.first_child(self.end) {
                self.entry_mut(child).is_main = is_main;
                self.end = child;
            }
        }
    }
}
