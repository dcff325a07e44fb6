//! Changing a node.

use std::{fmt, time::Duration};

use bitply_core::{Move, MoveError};
use bitply_text::excerpt;

use super::{Evaluation, Node, NodeId, commands};
use crate::{PgnError, Record, error::Fault, texts::check_size};

/// A [`Node`] that can be edited. The record's moves and text follow at once.
///
/// If an edit makes the main line end in mate or stalemate, the [result](Record::result) follows.
/// If an edit removes the mate or stalemate that gave the result, the result becomes unknown. If such
/// an edit is taken back, the recorded result and `Termination` return. A `PlyCount` tag is kept true.
pub struct NodeMut<'a> {
    pub(super) record: &'a mut Record,
    pub(super) id: NodeId,
}

impl<'a> NodeMut<'a> {
    /// The node, for reading.
    pub fn as_node(&self) -> Node<'_> {
        Node { tree: self.record.tree(), id: self.id }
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
    pub fn add_move(self, mv: Move) -> Result<NodeMut<'a>, PgnError> {
        let existing = self.as_node().children().find(|child| child.played() == Some(mv));
        match existing.map(|child| child.id) {
            Some(id) => Ok(NodeMut { id, ..self }),
            None => self.add_variation(mv),
        }
    }

    /// Adds a new last child, even if another child has the same move. So an engine's line stays a
    /// variation of its own when it begins with the move that was played.
    ///
    /// # Errors
    /// The move is not legal here.
    pub fn add_variation(self, mv: Move) -> Result<NodeMut<'a>, PgnError> {
        let position = self.as_node().position();
        position
            .clone()
            .play(mv)
            .map_err(|refusal| refused(position.uci(mv).to_string(), refusal))?;
        let id = self.record.edit_tree(|tree| tree.add_child(self.id, mv));
        Ok(NodeMut { id, ..self })
    }

    /// Replaces the whole [comment](Node::comment). Any text stays text when the record is written.
    ///
    /// # Errors
    /// The text is longer than 2 GiB.
    pub fn set_comment(&mut self, text: &str) -> Result<(), PgnError> {
        check_size(text.len()).map_err(Fault::unplaced)?;
        if text != self.as_node().comment() {
            self.record.edit_tree(|tree| tree.notes_mut(self.id).set_comment(text));
        }
        Ok(())
    }

    /// Replaces the [comment before the move](Node::starting_comment).
    ///
    /// # Errors
    /// The node is the root or a first child. In PGN, a comment before such a move belongs to the
    /// move before. Or the text is longer than 2 GiB.
    pub fn set_starting_comment(&mut self, text: &str) -> Result<(), PgnError> {
        check_size(text.len()).map_err(Fault::unplaced)?;
        if text.trim() == self.as_node().starting_comment() {
            return Ok(());
        }
        if !self.as_node().starts_variation() {
            return Err(Fault::NoPlaceForComment.unplaced());
        }
        self.record.edit_tree(|tree| tree.notes_mut(self.id).set_starting_comment(text));
        Ok(())
    }

    /// Writes or removes the [clock](Node::clock), to the millisecond. The rest of the comment stays.
    ///
    /// # Errors
    /// The comment would be longer than 2 GiB.
    pub fn set_clock(&mut self, left: Option<Duration>) -> Result<(), PgnError> {
        self.set_comment(&commands::with_clock(self.as_node().comment(), left))
    }

    /// Writes or removes the [evaluation](Node::evaluation). The rest of the comment stays, and so does
    /// the depth of an evaluation that is set to itself.
    ///
    /// # Errors
    /// The comment would be longer than 2 GiB.
    pub fn set_evaluation(&mut self, evaluation: Option<Evaluation>) -> Result<(), PgnError> {
        let node = self.as_node();
        let depth = node.evaluation_depth().filter(|_| node.evaluation() == evaluation);
        self.set_evaluation_with_depth(evaluation, depth)
    }

    /// As [`NodeMut::set_evaluation`], with or without a [depth](Node::evaluation_depth).
    ///
    /// # Errors
    /// The comment would be longer than 2 GiB.
    pub fn set_evaluation_with_depth(
        &mut self,
        evaluation: Option<Evaluation>,
        depth: Option<u32>,
    ) -> Result<(), PgnError> {
        self.set_comment(&commands::with_evaluation(self.as_node().comment(), evaluation, depth))
    }

    /// Replaces the [glyphs](Node::nags).
    pub fn set_nags(&mut self, nags: &[u8]) {
        if nags != self.as_node().nags() {
            self.record.edit_tree(|tree| tree.notes_mut(self.id).set_nags(nags));
        }
    }

    /// Makes the variation that holds this node the first at the place where it branches off. On
    /// the main line it does nothing, and enough calls take any node there.
    ///
    /// PGN has no place for a comment before the first of several moves. So the variation's
    /// [starting comment](Node::starting_comment) joins its first move's own comment.
    pub fn promote(&mut self) {
        self.record.edit_tree(|tree| tree.promote(self.id));
    }

    /// Makes this node the first of its parent's children. Unlike [`NodeMut::promote`], it never
    /// moves an earlier node. A starting comment joins the move's own comment.
    pub fn promote_to_main(&mut self) {
        self.record.edit_tree(|tree| tree.make_first(self.id));
    }

    /// Removes this node and all that follows it. If it was the first child, the next is
    /// [promoted](NodeMut::promote).
    ///
    /// # Errors
    /// The node is the root.
    pub fn remove(self) -> Result<(), PgnError> {
        let parent = self.as_node().parent().ok_or_else(|| Fault::RootRemoved.unplaced())?.id;
        self.record.edit_tree(|tree| tree.remove(parent, self.id));
        Ok(())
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
