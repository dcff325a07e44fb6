//! The two forms of a record's moves. Only one is the truth at any time.

use std::sync::OnceLock;

use bitply_core::{Move, Position};
use bitply_game::Line;
use either::Either;

use super::{Element, Movetext, tree::Tree};
use crate::error::Fault;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would cost every game that is read")]
pub(super) enum Moves {
    /// A list in the order of the text, which is quick to read and small. `view` is a read-only
    /// tree of it, built when a node is first asked for.
    List { movetext: Movetext, view: OnceLock<Tree> },
    /// From the first edit of a node on. The list is gone.
    Tree(Tree),
}

impl From<Movetext> for Moves {
    fn from(movetext: Movetext) -> Moves {
        Moves::List { movetext, view: OnceLock::new() }
    }
}

impl Moves {
    pub(super) fn end(&self) -> &Position {
        match self {
            Moves::List { movetext, .. } => movetext.cursor.main_line_end(),
            Moves::Tree(tree) => tree.end().position(),
        }
    }

    pub(super) fn line(&self, start: &Position) -> Line {
        let tree = match self {
            Moves::List { view, .. } => view.get(),
            Moves::Tree(tree) => Some(tree),
        };
        tree.map_or_else(
            || Line::replay(start.clone(), self.main_line()),
            |tree| tree.end().line().clone(),
        )
    }

    pub(super) fn main_line(&self) -> impl Iterator<Item = Move> {
        match self {
            Moves::List { movetext, .. } => Either::Left(movetext.main_line()),
            Moves::Tree(tree) => Either::Right(tree.main_line()),
        }
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        match self {
            Moves::List { movetext, .. } => Either::Left(movetext.elements()),
            Moves::Tree(tree) => Either::Right(tree.elements()),
        }
    }

    /// The number of variations that have been opened, and not yet closed.
    pub(super) fn open_variations(&self) -> usize {
        match self {
            Moves::List { movetext, .. } => movetext.cursor.depth(),
            Moves::Tree(_) => 0,
        }
    }

    pub(super) fn tree(&self, start: &Position) -> &Tree {
        match self {
            Moves::List { movetext, view } => {
                view.get_or_init(|| Tree::from_elements(start, movetext.elements()))
            }
            Moves::Tree(tree) => tree,
        }
    }

    /// Makes the tree the truth. Its nodes keep their ids.
    pub(super) fn tree_mut(&mut self, start: &Position) -> &mut Tree {
        if let Moves::List { movetext, view } = self {
            let built = view.take();
            *self = Moves::Tree(
                built.unwrap_or_else(|| Tree::from_elements(start, movetext.elements())),
            );
        }
        let Moves::Tree(tree) = self else { unreachable!("the list has just been replaced") };
        tree
    }

    /// Adds an element to the list, which becomes the truth. A refusal changes nothing.
    pub(super) fn push(&mut self, start: &Position, element: Element<'_>) -> Result<(), Fault> {
        match self {
            Moves::List { movetext, view } => {
                movetext.push(element)?;
                view.take();
            }
            Moves::Tree(tree) => {
                let mut movetext = Movetext::new(start.clone());
                tree.elements().chain([element]).try_for_each(|element| movetext.push(element))?;
                *self = movetext.into();
            }
        }
        Ok(())
    }
}
