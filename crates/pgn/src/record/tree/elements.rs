//! From movetext to a tree, and back.

use std::{iter, mem};

use bitply_core::Position;

use super::{
    ROOT, Tree,
    notes::{Notes, Part},
};
use crate::Element;

impl Tree {
    /// The elements must be legal movetext.
    pub(crate) fn from_elements<'a>(
        start: &Position,
        elements: impl Iterator<Item = Element<'a>>,
    ) -> Tree {
        let mut tree = Tree::new(start.clone());
        let mut current = ROOT;
        // For each open variation, the move that it follows in the text.
        let mut interrupted = Vec::new();
        // What has come since a variation opened, while it has no move.
        let mut opening: Option<Notes> = None;
        for element in elements {
            match (element, &mut opening) {
                (Element::Move(mv), _) => {
                    current = tree.insert_child(current, mv);
                    if let Some((mut notes, &sibling)) = opening.take().zip(interrupted.last()) {
                        notes.push(Part::Move);
                        *tree.notes_mut(current) = notes;
                        tree.notes_mut(sibling).push(Part::Variation(current));
                    }
                }
                (Element::Nag(nag), Some(notes)) => notes.push_nag(nag),
                (Element::Nag(nag), None) => tree.notes_mut(current).push_nag(nag),
                (Element::Comment(text), Some(notes)) => notes.push_starting_comment(text),
                (Element::Comment(text), None) => tree.notes_mut(current).push_comment(text),
                (Element::VariationStart, _) => {
                    let parent = tree.entry(current).origin.map_or(ROOT, |(parent, _)| parent);
                    interrupted.push(mem::replace(&mut current, parent));
                    opening = Some(Notes::before_move());
                }
                (Element::VariationEnd, _) => {
                    current = interrupted.pop().unwrap_or(ROOT);
                    // A variation with no move is a remark on the move that it follows.
                    opening.take().inspect(|remark| tree.notes_mut(current).push_all(remark));
                }
            }
        }
        if let Some((remark, &followed)) = opening.zip(interrupted.last()) {
            tree.notes_mut(followed).push_all(&remark);
        }
        tree
    }

    pub(crate) fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        // For each open line, the node that is being written and the index of its next part.
        let mut lines = vec![(ROOT, 0)];
        iter::from_fn(move || {
            loop {
                let (id, index) = lines.pop()?;
                let entry = self.entry(id);
                let Some(part) = entry.notes.parts.get(index) else {
                    match entry.children.first() {
                        Some(&child) => lines.push((child, 0)),
                        None => return (!lines.is_empty()).then_some(Element::VariationEnd),
                    }
                    continue;
                };
                lines.push((id, index + 1));
                return match (part, entry.origin) {
                    (Part::Move, None) => continue,
                    (Part::Move, Some((_, mv))) => Some(Element::Move(mv)),
                    (&Part::Nag(index), _) => Some(Element::Nag(entry.notes.nags[index])),
                    (&Part::Variation(sibling), _) => {
                        lines.push((sibling, 0));
                        Some(Element::VariationStart)
                    }
                    (comment, _) => entry.notes.text(comment).map(Element::Comment),
                };
            }
        })
    }
}
