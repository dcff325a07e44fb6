//! A game as a tree. The nodes lie in one vector, and nothing here recurses, so no depth can
//! overflow a stack.

mod branches;
mod commands;
mod edit;
mod elements;
mod node;
mod notes;
mod slots;

use std::iter;

use bitply_core::{Move, Position};
use bitply_game::Line;
pub use commands::Evaluation;
pub use edit::NodeMut;
pub use node::Node;
use notes::Notes;
pub use slots::NodeId;
use slots::{ROOT, Slots};

use crate::Record;

#[derive(Clone)]
struct Entry {
    /// The parent, and the move from it.
    origin: Option<(NodeId, Move)>,
    /// The position, and the moves from the root.
    line: Line,
    children: Vec<NodeId>,
    notes: Notes,
    /// Whether the node is on the game's main line.
    is_main: bool,
}

#[derive(Clone)]
pub(super) struct Tree {
    nodes: Slots<Entry>,
    /// The last node of the main line.
    end: NodeId,
}

impl Entry {
    fn new(origin: Option<(NodeId, Move)>, line: Line, is_main: bool) -> Entry {
        Entry { origin, line, children: Vec::new(), notes: Notes::plain(), is_main }
    }
}

impl Tree {
    fn new(start: Position) -> Tree {
        let mut nodes = Slots::new();
        let end = nodes.insert(Entry::new(None, Line::new(start), true));
        Tree { nodes, end }
    }

    pub(super) fn end(&self) -> Node<'_> {
        Node { tree: self, id: self.end }
    }

    pub(super) fn main_line(&self) -> impl Iterator<Item = Move> {
        let line = iter::successors(Some(ROOT), |&id| self.first_child(id));
        line.filter_map(|id| self.entry(id).origin).map(|(_, mv)| mv)
    }

    fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.entry(id).children.first().copied()
    }

    fn entry(&self, id: NodeId) -> &Entry {
        self.nodes.get(id).expect("only the ids of living nodes are followed")
    }

    fn entry_mut(&mut self, id: NodeId) -> &mut Entry {
        self.nodes.get_mut(id).expect("only the ids of living nodes are followed")
    }

    fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        &mut self.entry_mut(id).notes
    }

    /// Adds a legal move as the last child. If that is a variation, the caller gives it its place
    /// in the text.
    fn insert_child(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let is_main = parent == self.end;
        let line = self.entry(parent).line.after(mv);
        let child = self.nodes.insert(Entry::new(Some((parent, mv)), line, is_main));
        self.entry_mut(parent).children.push(child);
        if is_main {
            self.end = child;
        }
        child
    }
}

impl Record {
    /// The node before the first move. The tree is built when it is first asked for.
    ///
    /// ```
    /// let mut record = bitply_pgn::Reader::new("1. e4 e5 *".as_bytes()).next().unwrap()?;
    /// record.root_mut().add("e4")?.add("c5")?.set_comment("The Sicilian")?;
    /// assert_eq!(record.root().children().next().unwrap().children().len(), 2);
    /// assert_eq!(record.to_string(), "1. e4 e5 (1... c5 {The Sicilian}) *\n\n");
    /// # Ok::<(), bitply_pgn::PgnError>(())
    /// ```
    pub fn root(&self) -> Node<'_> {
        Node { tree: self.tree(), id: ROOT }
    }

    /// The root, for editing.
    pub fn root_mut(&mut self) -> NodeMut<'_> {
        NodeMut { record: self, id: ROOT }
    }

    /// The node with this id, unless it was removed.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.tree().nodes.get(id).map(|_| Node { tree: self.tree(), id })
    }

    /// The node with this id for editing, unless it was removed.
    pub fn node_mut(&mut self, id: NodeId) -> Option<NodeMut<'_>> {
        self.node(id).is_some().then_some(NodeMut { record: self, id })
    }

    fn tree(&self) -> &Tree {
        self.moves.tree(&self.start)
    }

    /// Every edit of the tree goes through here, so that the result follows the main line.
    fn edit_tree<T>(&mut self, edit: impl FnOnce(&mut Tree) -> T) -> T {
        let tree = self.moves.tree_mut(&self.start);
        let old_id = tree.end;
        let old_end = tree.end().position().clone();
        let outcome = edit(tree);
        if tree.end != old_id {
            self.follow_main_line(&old_end);
        }
        outcome
    }
}
