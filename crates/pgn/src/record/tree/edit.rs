//! Changing a node.

use std::{fmt, sync::OnceLock};

use bitply_core::{Move, MoveError};
use bitply_text::excerpt;

use super::{Node, NodeId, Tree};
use crate::{PgnError, error::Fault, record::check_size};

/// A [`Node`] that can be edited. The record's moves and text follow at once.
pub struct NodeMut<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) id: NodeId,
}

impl<'a> NodeMut<'a> {
    /// The node, for reading.
    pub fn as_node(&self) -> Node<'_> {
        Node { tree: self.tree, id: self.id }
    }

    /// The child after a move in any notation. If there is none yet, it is added last.
    ///
    /// # Errors
    /// The text names no legal move, or null move.
    #[expect(clippy::should_implement_trait, reason = "it has this name in every language")]
    pub fn add(self, text: &str) -> Result<NodeMut<'a>, PgnError> {
        let mv = self.as_node().position().parse_move(text);
        self.add_move(mv.map_err(|refusal| refused(excerpt(text), refusal))?)
    }

    /// As [`NodeMut::add`], for a move.
    ///
    /// # Errors
    /// The move is not legal here.
    pub fn add_move(mut self, mv: Move) -> Result<NodeMut<'a>, PgnError> {
        let position = self.as_node().position();
        position
            .clone()
            .play(mv)
            .map_err(|refusal| refused(position.uci(mv).to_string(), refusal))?;
        let existing = self.as_node().children().find(|child| child.played() == Some(mv));
        let parent = self.id;
        self.id = match existing.map(|child| child.id) {
            Some(child) => child,
            None => self.edited().add_child(parent, mv),
        };
        Ok(self)
    }

    /// Replaces the whole [comment](Node::comment). Any text stays text when the record is written.
    ///
    /// # Errors
    /// The record's comments would pass 2 GiB.
    pub fn set_comment(&mut self, text: &str) -> Result<(), PgnError> {
        let id = self.id;
        let others = self.tree.comment_bytes.saturating_sub(self.tree.entry(id).comment.len());
        check_size(others + text.len()).map_err(Fault::unplaced)?;
        let tree = self.edited();
        tree.comment_bytes = others + text.len();
        tree.entry_mut(id).comment = text.into();
        Ok(())
    }

    /// Replaces the [glyphs](Node::nags).
    pub fn set_nags(&mut self, nags: &[u8]) {
        let id = self.id;
        self.edited().entry_mut(id).nags = nags.into();
    }

    /// Makes the variation that holds this node the first at the place where it branches off. On
    /// the main line it does nothing, and enough calls take any node there.
    pub fn promote(&mut self) {
        let mut first = self.id;
        while let Some((parent, _)) = self.tree.entry(first).origin {
            let siblings = &self.tree.entry(parent).children;
            if let Some(index @ 1..) = siblings.iter().position(|&sibling| sibling == first) {
                return self.edited().entry_mut(parent).children[..=index].rotate_right(1);
            }
            first = parent;
        }
    }

    /// Removes this node and all that follows it.
    ///
    /// # Errors
    /// The node is the root.
    pub fn remove(mut self) -> Result<(), PgnError> {
        let id = self.id;
        let (parent, _) = self.tree.entry(id).origin.ok_or(Fault::RootRemoved.unplaced())?;
        let tree = self.edited();
        tree.entry_mut(parent).children.retain(|&child| child != id);
        let mut doomed = vec![id];
        while let Some(NodeId(index)) = doomed.pop() {
            doomed.extend(tree.entries[index].take().into_iter().flat_map(|entry| entry.children));
        }
        Ok(())
    }

    fn edited(&mut self) -> &mut Tree {
        self.tree.movetext = Some(OnceLock::new());
        self.tree
    }
}

fn refused(name: String, refusal: MoveError) -> PgnError {
    Fault::Move(name, refusal).unplaced()
}

impl fmt::Debug for NodeMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_node().fmt(f)
    }
}
