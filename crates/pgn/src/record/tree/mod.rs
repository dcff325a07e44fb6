//! A game as a tree. The nodes lie in one vector, and nothing here recurses, so no depth can
//! overflow a stack.

mod commands;
mod edit;
mod flat;
mod node;

use std::sync::OnceLock;

use bitply_core::{Move, Position};
pub use commands::Evaluation;
pub use edit::NodeMut;
pub use node::Node;

use crate::{Record, record::Movetext};

/// Names a node of one record, through any edits of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

const ROOT: NodeId = NodeId(0);

#[derive(Clone)]
struct Entry {
    /// The parent, and the move from it.
    origin: Option<(NodeId, Move)>,
    position: Position,
    children: Vec<NodeId>,
    starting_comment: String,
    comment: String,
    nags: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Tree {
    /// A removed node leaves a gap, so that its id never names another.
    entries: Vec<Option<Entry>>,
    /// `None` until the first edit. Then it is the tree as movetext, once that is asked for.
    movetext: Option<OnceLock<Movetext>>,
    /// All comments that were ever set.
    comment_bytes: usize,
}

impl Tree {
    pub(crate) fn edited_movetext(&self) -> Option<&Movetext> {
        Some(self.movetext.as_ref()?.get_or_init(|| self.flatten()))
    }

    fn has(&self, id: NodeId) -> bool {
        self.entries.get(id.0).is_some_and(Option::is_some)
    }

    fn entry(&self, id: NodeId) -> &Entry {
        self.entries[id.0].as_ref().expect("only the ids of living nodes are followed")
    }

    fn entry_mut(&mut self, id: NodeId) -> &mut Entry {
        self.entries[id.0].as_mut().expect("only the ids of living nodes are followed")
    }

    fn insert(&mut self, origin: Option<(NodeId, Move)>, position: Position) -> NodeId {
        self.entries.push(Some(Entry {
            origin,
            position,
            children: Vec::new(),
            starting_comment: String::new(),
            comment: String::new(),
            nags: Vec::new(),
        }));
        NodeId(self.entries.len() - 1)
    }

    /// The move must be legal.
    fn add_child(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let child = self.insert(Some((parent, mv)), self.entry(parent).position.after(mv));
        self.entry_mut(parent).children.push(child);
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
        Node { tree: self.built_tree(), id: ROOT }
    }

    /// The root, for editing.
    pub fn root_mut(&mut self) -> NodeMut<'_> {
        NodeMut { tree: self.built_tree_mut(), id: ROOT }
    }

    /// The node with this id, unless it was removed.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        let tree = self.built_tree();
        tree.has(id).then_some(Node { tree, id })
    }

    /// The node with this id for editing, unless it was removed.
    pub fn node_mut(&mut self, id: NodeId) -> Option<NodeMut<'_>> {
        let tree = self.built_tree_mut();
        tree.has(id).then_some(NodeMut { tree, id })
    }

    fn built_tree(&self) -> &Tree {
        self.tree.get_or_init(|| Box::new(Tree::new(self.start(), &self.flat)))
    }

    fn built_tree_mut(&mut self) -> &mut Tree {
        self.built_tree();
        self.tree.get_mut().expect("the tree was just built")
    }
}
