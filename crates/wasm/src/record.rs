//! What `js/record.ts` builds `GameRecord` on. A node is a number here, so that it needs no freeing.

use std::time::Duration;

use bitply_pgn::{Element, Evaluation, Node, NodeMut, PgnError, Record};
use js_sys::{Array, JsString, Object};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome, bad_argument, refused_by_pgn},
    memory,
    numbers::{Numbers, subtree},
    objects,
    pack::{Packer, Unpacker},
    position::Position,
};

/// About what a move takes once it is a node with a number.
const NODE_BYTES: usize = 480;

#[wasm_bindgen]
pub struct RecordHandle {
    pub(crate) record: Record,
    /// They are kept apart, since an unpacked record has none of its own.
    warnings: Vec<String>,
    numbers: Numbers,
    /// These estimates follow each edit, so that asking for the size takes no time.
    movetext_size: usize,
    tags_size: usize,
}

impl From<Record> for RecordHandle {
    fn from(record: Record) -> RecordHandle {
        let [movetext_size, tags_size] = [movetext_size(&record), tags_size(&record)];
        let warnings = record.warnings().iter().map(ToString::to_string).collect();
        RecordHandle { record, warnings, numbers: Numbers::default(), movetext_size, tags_size }
    }
}

/// An estimate of the bytes of a record's moves and comments.
pub fn movetext_size(record: &Record) -> usize {
    let sizes = record.elements().map(|element| match element {
        Element::Move(_) => NODE_BYTES,
        Element::Comment(text) => text.len(),
        _ => 0,
    });
    sizes.sum()
}

pub fn tags_size(record: &Record) -> usize {
    record.tags().map(|(name, value)| name.len() + value.len()).sum()
}

fn comments_size(node: Node<'_>) -> usize {
    node.comment().len() + node.starting_comment().len()
}

fn removed() -> JsValue {
    convert::error("removed_node", "the node was removed from its record")
}

impl RecordHandle {
    fn node(&self, number: f64) -> Outcome<Node<'_>> {
        self.numbers.id(number).and_then(|id| self.record.node(id)).ok_or_else(removed)
    }

    /// The node, once there is surely memory for a change.
    fn node_mut(&mut self, number: f64) -> Outcome<NodeMut<'_>> {
        memory::require(self.size())?;
        self.numbers.id(number).and_then(|id| self.record.node_mut(id)).ok_or_else(removed)
    }

    /// Changes a node's comments, and keeps the estimate of the size true.
    fn edit_comments(
        &mut self,
        number: f64,
        edit: &dyn Fn(&mut NodeMut<'_>) -> Result<(), PgnError>,
    ) -> Outcome<()> {
        let before = comments_size(self.node(number)?);
        edit(&mut self.node_mut(number)?).map_err(refused_by_pgn)?;
        self.movetext_size =
            self.movetext_size.saturating_sub(before) + comments_size(self.node(number)?);
        Ok(())
    }

    /// A text, once there is surely memory for it in the record.
    fn text_to_keep(&self, value: &JsValue, what: &str) -> Outcome<String> {
        let length = value.dyn_ref::<JsString>().map_or(0, JsString::length) as usize;
        memory::require(self.size().saturating_add(length.saturating_mul(3)))?;
        convert::text(value, what)
    }
}

#[wasm_bindgen]
impl RecordHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(start: JsValue, options: JsValue) -> Outcome<RecordHandle> {
        Ok(Record::from_line(&convert::line_or_position(&start, &options)?).into())
    }

    pub fn size(&self) -> usize {
        4096 + self.tags_size + self.movetext_size
    }

    pub fn pack(&self) -> String {
        let mut out = Packer::default();
        out.record(&self.record);
        out.count(self.warnings.len());
        self.warnings.iter().for_each(|warning| out.text(warning));
        self.numbers.pack(&self.record, &mut out);
        out.finish()
    }

    pub fn unpack(packed: &str) -> RecordHandle {
        let mut input = Unpacker::new(packed);
        let mut handle = RecordHandle::from(input.record());
        handle.warnings = (0..input.count()).map(|_| input.text().into()).collect();
        handle.numbers = Numbers::unpack(&handle.record, &mut input);
        handle
    }

    /// Each name and then its value, on lines of their own. A tag has no line end in it.
    pub fn tags(&self) -> String {
        self.record.distinct_tags().flat_map(|(name, value)| [name, "\n", value, "\n"]).collect()
    }

    /// Returns the tag's name and value as the record now has them.
    pub fn set_tag(&mut self, name: &str, value: JsValue) -> Outcome<Vec<String>> {
        let value = self.text_to_keep(&value, "a tag's value")?;
        let replaced = self.record.tag(name).map_or(0, |old| name.len() + old.len());
        self.record.set_tag(name, &value).map_err(refused_by_pgn)?;
        self.tags_size = self.tags_size.saturating_sub(replaced) + name.len() + value.len();
        Ok(self
            .record
            .tags_named(name)
            .take(1)
            .flat_map(|(name, value)| [name.into(), value.into()])
            .collect())
    }

    /// The names of the tags that have this one in any letter case.
    pub fn spellings(&self, name: &str) -> Vec<String> {
        self.record.tags_named(name).map(|(name, _)| name.into()).collect()
    }

    pub fn can_remove_tag(&self, name: &str) -> bool {
        self.record.clone().remove_tag(name).is_ok()
    }

    pub fn remove_tag(&mut self, name: &str) -> Outcome<()> {
        self.record.remove_tag(name).map_err(refused_by_pgn)
    }

    pub fn variant(&self) -> String {
        self.record.variant().name().into()
    }

    pub fn result(&self) -> String {
        self.record.result().to_string()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    pub fn pgn(&self) -> String {
        self.record.to_string()
    }

    #[wasm_bindgen(unchecked_return_type = "Move[]")]
    pub fn main_line(&self) -> JsValue {
        let mut position = self.record.start().clone();
        let mut words = Vec::new();
        for mv in self.record.main_line() {
            objects::add_move(&mut words, &position, mv);
            position.make(mv);
        }
        objects::read_moves(&words)
    }

    pub fn root(&mut self) -> Outcome<f64> {
        // This may build the tree, and a trap now would lose the record.
        memory::require(self.size())?;
        Ok(self.numbers.of(self.record.root().id()))
    }

    pub fn parent(&mut self, node: f64) -> Outcome<Option<f64>> {
        let parent = self.node(node)?.parent().map(|parent| parent.id());
        Ok(parent.map(|id| self.numbers.of(id)))
    }

    pub fn children(&mut self, node: f64) -> Outcome<Vec<f64>> {
        let children: Vec<_> = self.node(node)?.children().map(|child| child.id()).collect();
        Ok(children.into_iter().map(|id| self.numbers.of(id)).collect())
    }

    pub fn mainline(&mut self, node: f64) -> Outcome<Vec<f64>> {
        memory::require(self.size())?;
        let line: Vec<_> = self.node(node)?.mainline().map(|later| later.id()).collect();
        Ok(line.into_iter().map(|id| self.numbers.of(id)).collect())
    }

    pub fn end(&mut self, node: f64) -> Outcome<f64> {
        let end = self.node(node)?.end().id();
        Ok(self.numbers.of(end))
    }

    #[wasm_bindgen(unchecked_return_type = "Move | null")]
    pub fn played(&self, node: f64) -> Outcome<JsValue> {
        let node = self.node(node)?;
        let origin = node.parent().zip(node.played());
        Ok(origin.map_or(JsValue::NULL, |(parent, mv)| objects::move_object(parent.position(), mv)))
    }

    pub fn position(&self, node: f64) -> Outcome<Position> {
        Ok(self.node(node)?.line().clone().into())
    }

    pub fn comment(&self, node: f64) -> Outcome<String> {
        Ok(self.node(node)?.comment().into())
    }

    pub fn set_comment(&mut self, node: f64, text: JsValue) -> Outcome<()> {
        let text = self.text_to_keep(&text, "a comment")?;
        self.edit_comments(node, &|node| node.set_comment(&text))
    }

    pub fn set_starting_comment(&mut self, node: f64, text: JsValue) -> Outcome<()> {
        let text = self.text_to_keep(&text, "a comment")?;
        self.edit_comments(node, &|node| node.set_starting_comment(&text))
    }

    pub fn set_clock(&mut self, node: f64, seconds: JsValue) -> Outcome<()> {
        let read = |seconds: &JsValue| {
            let left =
                seconds.as_f64().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            left.ok_or_else(|| bad_argument("a clock", "a number of seconds from 0"))
        };
        let left = convert::given(&seconds).map(read).transpose()?;
        self.edit_comments(node, &|node| node.set_clock(left))
    }

    pub fn set_evaluation(&mut self, node: f64, evaluation: JsValue) -> Outcome<()> {
        let refusal =
            || bad_argument("an evaluation", "{ centipawns } or { mate }, with a whole number");
        let field = |key| {
            let read = |value: &JsValue| {
                let number = value.as_f64().filter(|&number| f64::from(number as i32) == number);
                number.map(|number| number as i32).ok_or_else(refusal)
            };
            convert::given(&convert::option(&evaluation, key).map_err(|_| refusal())?)
                .map(read)
                .transpose()
        };
        let depth = convert::option(&evaluation, "depth").map_err(|_| refusal())?;
        let depth =
            convert::given(&depth).map(|depth| convert::whole(depth, "a depth")).transpose()?;
        let evaluation = match (field("centipawns")?, field("mate")?) {
            (Some(score), None) => Some(Evaluation::Centipawns(score)),
            (None, Some(moves)) => Some(Evaluation::Mate(moves)),
            _ if convert::given(&evaluation).is_none() => None,
            _ => return Err(refusal()),
        };
        self.edit_comments(node, &|node| node.set_evaluation_with_depth(evaluation, depth))
    }

    pub fn starting_comment(&self, node: f64) -> Outcome<String> {
        Ok(self.node(node)?.starting_comment().into())
    }

    pub fn nags(&self, node: f64) -> Outcome<Vec<u8>> {
        Ok(self.node(node)?.nags().into())
    }

    pub fn set_nags(&mut self, node: f64, nags: JsValue) -> Outcome<()> {
        let refusal = || bad_argument("the glyphs", "an array of numbers from 0 to 255");
        let nags: Array = nags.dyn_into().map_err(|_| refusal())?;
        let numbers =
            nags.iter().map(|nag| u8::try_from(convert::whole(&nag, "a glyph").ok()?).ok());
        self.node_mut(node)?.set_nags(&numbers.collect::<Option<Vec<_>>>().ok_or_else(refusal)?);
        Ok(())
    }

    pub fn clock(&self, node: f64) -> Outcome<Option<f64>> {
        Ok(self.node(node)?.clock().map(|left| left.as_secs_f64()))
    }

    #[wasm_bindgen(unchecked_return_type = "Evaluation | null")]
    pub fn evaluation(&self, node: f64) -> Outcome<JsValue> {
        let (key, number) = match self.node(node)?.evaluation() {
            Some(Evaluation::Centipawns(centipawns)) => ("centipawns", centipawns),
            Some(Evaluation::Mate(moves)) => ("mate", moves),
            _ => return Ok(JsValue::NULL),
        };
        let object = Object::new().into();
        convert::set(&object, key, number);
        if let Some(depth) = self.node(node)?.evaluation_depth() {
            convert::set(&object, "depth", depth);
        }
        Ok(object)
    }

    /// With `reuses`, a child that has the move already is returned.
    pub fn add(&mut self, node: f64, given: JsValue, reuses: bool) -> Outcome<f64> {
        let mv = convert::find_move(self.node(node)?.position(), &given)?;
        let children = self.node(node)?.children().len();
        let parent = self.node_mut(node)?;
        let child = if reuses { parent.add_move(mv) } else { parent.add_variation(mv) };
        let child = child.map_err(refused_by_pgn)?.as_node().id();
        let added = self.node(node)?.children().len() - children;
        self.movetext_size += added * NODE_BYTES;
        Ok(self.numbers.of(child))
    }

    pub fn promote_to_main(&mut self, node: f64) -> Outcome<()> {
        self.node_mut(node)?.promote_to_main();
        Ok(())
    }

    pub fn promote(&mut self, node: f64) -> Outcome<()> {
        self.node_mut(node)?.promote();
        Ok(())
    }

    /// Returns the numbers that no longer name a node.
    pub fn remove(&mut self, node: f64) -> Outcome<Vec<f64>> {
        memory::require(self.size())?;
        let size = |node: Node<'_>| NODE_BYTES + comments_size(node);
        let doomed: Vec<_> =
            subtree(self.node(node)?).map(|node| (node.id(), size(node))).collect();
        self.node_mut(node)?.remove().map_err(refused_by_pgn)?;
        let freed = doomed.iter().map(|(_, size)| size).sum();
        self.movetext_size = self.movetext_size.saturating_sub(freed);
        Ok(doomed.into_iter().filter_map(|(id, _)| self.numbers.forget(id)).collect())
    }
}
