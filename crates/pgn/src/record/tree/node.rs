//! Reading a node.

use std::{fmt, iter, time::Duration};

use bitply_core::{Move, Position};
use bitply_game::Line;

use super::{Evaluation, NodeId, Tree, commands};

/// A position in a game's tree, with the move that led to it and its annotations.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) tree: &'a Tree,
    pub(super) id: NodeId,
}

impl<'a> Node<'a> {
    /// What finds this node again, through [`Record::node_mut`](crate::Record::node_mut).
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The node before this one's move. The root has none.
    pub fn parent(&self) -> Option<Node<'a>> {
        self.tree.entry(self.id).origin.map(|(id, _)| Node { id, ..*self })
    }

    /// The nodes after one more move: the main line first, and then the variations.
    pub fn children(&self) -> impl ExactSizeIterator<Item = Node<'a>> + use<'a> {
        let tree = self.tree;
        tree.entry(self.id).children.iter().map(move |&id| Node { tree, id })
    }

    /// The nodes after this one on its own line: its first child, that node's first child, and so on.
    pub fn mainline(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        iter::successors(self.children().next(), |node| node.children().next())
    }

    /// The last node of [`Node::mainline`], or this node if it has no child.
    pub fn end(&self) -> Node<'a> {
        match self.tree.entry(self.id).is_main {
            true => self.tree.end(),
            false => self.mainline().last().unwrap_or(*self),
        }
    }

    /// The position, with the moves that led to it.
    pub fn line(&self) -> &'a Line {
        &self.tree.entry(self.id).line
    }

    /// Whether the node's move begins a variation, and so can have a starting comment.
    #[doc(hidden)]
    pub fn starts_variation(&self) -> bool {
        self.parent().is_some_and(|parent| self.tree.first_child(parent.id) != Some(self.id))
    }

    /// The move that led here. The root has none.
    pub fn played(&self) -> Option<Move> {
        self.tree.entry(self.id).origin.map(|(_, mv)| mv)
    }

    /// The position after the move.
    pub fn position(&self) -> &'a Position {
        self.line().position()
    }

    /// The comments after the move as one text, commands such as `[%clk 0:03:00]` included.
    pub fn comment(&self) -> &'a str {
        self.tree.entry(self.id).notes.comment.trim()
    }

    /// The comment before the move, which only the first move of a variation can have.
    pub fn starting_comment(&self) -> &'a str {
        self.tree.entry(self.id).notes.starting_comment.trim()
    }

    /// The numeric annotation glyphs: 1 for `!`, 2 for `?` and so on.
    pub fn nags(&self) -> &'a [u8] {
        &self.tree.entry(self.id).notes.nags
    }

    /// The mover's time left, from `[%clk 0:03:00]` in the comment.
    pub fn clock(&self) -> Option<Duration> {
        commands::clock(self.comment())
    }

    /// An engine's view, from `[%eval 0.17]` or `[%eval #-3]` in the comment. A whole number that is
    /// followed by a depth is in centipawns: `[%eval 17,22]`.
    pub fn evaluation(&self) -> Option<Evaluation> {
        commands::evaluation(self.comment())
    }

    /// The depth of that search, from `[%eval 0.17,22]`.
    pub fn evaluation_depth(&self) -> Option<u32> {
        commands::evaluation_depth(self.comment())
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node").field(&self.played()).field(self.position()).finish()
    }
}
