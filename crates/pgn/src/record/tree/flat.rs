//! From movetext to a tree, and back.

use std::mem;

use bitply_core::Position;

use super::{NodeId, ROOT, Tree};
use crate::{Element, record::Movetext};

/// No comment in braces can hold this, so it is a comment of its own, which is written after a
/// semicolon. Other programs then lose only the brace.
const BRACE: &str = "}";

/// What is still to be written, the next last.
enum Step {
    /// The children of a node, and the main line after them.
    Children(NodeId),
    Variation(NodeId),
    End,
}

impl Tree {
    pub(super) fn new(start: &Position, movetext: &Movetext) -> Tree {
        let mut tree = Tree { entries: Vec::new(), movetext: None, comment_bytes: 0 };
        let mut current = tree.insert(None, start.clone());
        let mut interrupted = Vec::new();
        // What has come since a variation opened, while it has no move.
        let mut opening: Option<(String, Vec<u8>)> = None;
        for element in movetext.elements() {
            match element {
                Element::Move(mv) => {
                    current = tree.add_child(current, mv);
                    let entry = tree.entry_mut(current);
                    (entry.starting_comment, entry.nags) = opening.take().unwrap_or_default();
                }
                Element::Nag(nag) => match &mut opening {
                    Some((_, nags)) => nags.push(nag),
                    None => tree.entry_mut(current).nags.push(nag),
                },
                Element::Comment(text) => match &mut opening {
                    Some((comment, _)) => append(comment, text),
                    None => append(&mut tree.entry_mut(current).comment, text),
                },
                Element::VariationStart => {
                    let parent = tree.entry(current).origin.map_or(ROOT, |(parent, _)| parent);
                    interrupted.push(mem::replace(&mut current, parent));
                    opening = Some(Default::default());
                }
                Element::VariationEnd => {
                    current = interrupted.pop().unwrap_or(ROOT);
                    // A variation with no move is a remark on the move that it follows.
                    let (comment, nags) = opening.take().unwrap_or_default();
                    append(&mut tree.entry_mut(current).comment, &comment);
                    tree.entry_mut(current).nags.extend(nags);
                }
            }
        }
        tree
    }

    pub(super) fn flatten(&self) -> Movetext {
        let mut movetext = Movetext::new(self.entry(ROOT).position.clone());
        let mut push = |element| movetext.push_legal(element).expect("a tree holds legal lines");
        self.elements_of(ROOT).for_each(&mut push);
        let mut steps = vec![Step::Children(ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Children(parent) => {
                    let Some((&main, others)) = self.entry(parent).children.split_first() else {
                        continue;
                    };
                    self.elements_of(main).for_each(&mut push);
                    steps.push(Step::Children(main));
                    steps.extend(others.iter().rev().map(|&other| Step::Variation(other)));
                }
                Step::Variation(first) => {
                    push(Element::VariationStart);
                    self.elements_of(first).for_each(&mut push);
                    steps.extend([Step::End, Step::Children(first)]);
                }
                Step::End => push(Element::VariationEnd),
            }
        }
        movetext
    }

    fn elements_of(&self, id: NodeId) -> impl Iterator<Item = Element<'_>> {
        let entry = self.entry(id);
        comments(&entry.starting_comment)
            .chain(entry.origin.map(|(_, mv)| Element::Move(mv)))
            .chain(entry.nags.iter().copied().map(Element::Nag))
            .chain(comments(&entry.comment))
    }
}

fn append(comment: &mut String, text: &str) {
    let is_apart = |edge: Option<char>| edge.is_none_or(|edge| edge == '}' || edge.is_whitespace());
    if !is_apart(comment.chars().next_back()) && !is_apart(text.chars().next()) {
        comment.push(' ');
    }
    comment.push_str(text);
}

fn comments(text: &str) -> impl Iterator<Item = Element<'_>> {
    let parts = text.trim().split(BRACE).flat_map(|part| [BRACE, part]).skip(1);
    parts.filter(|part| !part.is_empty()).map(Element::Comment)
}
