//! What `js/record.ts` builds `GameRecord` on. A node is a number here, so that it needs no freeing.

use std::{collections::HashMap, io::Cursor};

use bitply_pgn::{Evaluation, Node, NodeId, NodeMut, Reader, Record};
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome, bad_argument, refused_by_game, refused_by_pgn},
    game::Game,
    position::Position,
};

#[wasm_bindgen]
pub struct RecordReader(Reader<Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl RecordReader {
    #[wasm_bindgen(constructor)]
    pub fn new(source: JsValue, options: JsValue) -> Outcome<RecordReader> {
        let bytes = convert::text(&source, "PGN")?.into_bytes();
        let mut reader = Reader::new(Cursor::new(bytes))
            .strict(convert::option(&options, "strict")?.is_truthy())
            .lenient(convert::option(&options, "lenient")?.is_truthy());
        if let Some(letters) = convert::given(&convert::option(&options, "pieces")?) {
            reader = reader.pieces(&convert::text(letters, "pieces")?).map_err(refused_by_pgn)?;
        }
        Ok(RecordReader(reader))
    }

    pub fn read(&mut self) -> Outcome<Option<RecordHandle>> {
        Ok(self.0.next().transpose().map_err(refused_by_pgn)?.map(RecordHandle::from))
    }
}

#[wasm_bindgen]
pub struct RecordHandle {
    record: Record,
    ids: Vec<NodeId>,
    numbers: HashMap<NodeId, u32>,
}

impl From<Record> for RecordHandle {
    fn from(record: Record) -> RecordHandle {
        RecordHandle { record, ids: Vec::new(), numbers: HashMap::new() }
    }
}

fn removed() -> JsValue {
    convert::error("removed_node", "the node was removed from its record")
}

impl RecordHandle {
    fn number(&mut self, id: NodeId) -> u32 {
        *self.numbers.entry(id).or_insert_with(|| {
            self.ids.push(id);
            self.ids.len() as u32 - 1
        })
    }

    fn node(&self, number: usize) -> Outcome<Node<'_>> {
        self.ids.get(number).and_then(|&id| self.record.node(id)).ok_or_else(removed)
    }

    fn node_mut(&mut self, number: usize) -> Outcome<NodeMut<'_>> {
        self.ids.get(number).and_then(|&id| self.record.node_mut(id)).ok_or_else(removed)
    }
}

#[wasm_bindgen]
impl RecordHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(start: JsValue, options: JsValue) -> Outcome<RecordHandle> {
        Ok(Record::new(convert::position_or_fen(&start, &options)?).into())
    }

    /// Names and values in turn.
    pub fn tags(&self) -> Vec<String> {
        self.record.tags().flat_map(|(name, value)| [name.into(), value.into()]).collect()
    }

    pub fn set_tag(&mut self, name: &str, value: JsValue) -> Outcome<()> {
        self.record.set_tag(name, &convert::text(&value, "a tag's value")?).map_err(refused_by_pgn)
    }

    pub fn remove_tag(&mut self, name: &str) -> Outcome<()> {
        self.record.remove_tag(name).map_err(refused_by_pgn)
    }

    pub fn result(&self) -> String {
        self.record.result().to_string()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.record.warnings().iter().map(ToString::to_string).collect()
    }

    pub fn pgn(&self) -> String {
        self.record.to_string()
    }

    pub fn to_game(&self, options: JsValue) -> Outcome<Game> {
        let game = match convert::option(&options, "automaticDraws")? == JsValue::FALSE {
            true => self.record.to_game_without_automatic_draws(),
            false => self.record.to_game(),
        };
        game.map(Game::from).map_err(refused_by_game)
    }

    pub fn root(&mut self) -> u32 {
        self.number(self.record.root().id())
    }

    pub fn parent(&mut self, node: usize) -> Outcome<Option<u32>> {
        let parent = self.node(node)?.parent().map(|parent| parent.id());
        Ok(parent.map(|id| self.number(id)))
    }

    pub fn children(&mut self, node: usize) -> Outcome<Vec<u32>> {
        let children: Vec<_> = self.node(node)?.children().map(|child| child.id()).collect();
        Ok(children.into_iter().map(|id| self.number(id)).collect())
    }

    #[wasm_bindgen(unchecked_return_type = "Move | null")]
    pub fn played(&self, node: usize) -> Outcome<JsValue> {
        let node = self.node(node)?;
        let origin = node.parent().zip(node.played());
        origin.map_or(Ok(JsValue::NULL), |(parent, mv)| convert::move_object(parent.position(), mv))
    }

    pub fn position(&self, node: usize) -> Outcome<Position> {
        Ok(self.node(node)?.position().clone().into())
    }

    pub fn comment(&self, node: usize) -> Outcome<String> {
        Ok(self.node(node)?.comment().into())
    }

    pub fn set_comment(&mut self, node: usize, text: JsValue) -> Outcome<()> {
        self.node_mut(node)?
            .set_comment(&convert::text(&text, "a comment")?)
            .map_err(refused_by_pgn)
    }

    pub fn starting_comment(&self, node: usize) -> Outcome<String> {
        Ok(self.node(node)?.starting_comment().into())
    }

    pub fn nags(&self, node: usize) -> Outcome<Vec<u8>> {
        Ok(self.node(node)?.nags().into())
    }

    pub fn set_nags(&mut self, node: usize, nags: JsValue) -> Outcome<()> {
        let refusal = || bad_argument("the glyphs", "an array of numbers from 0 to 255");
        let nags: Array = nags.dyn_into().map_err(|_| refusal())?;
        let numbers =
            nags.iter().map(|nag| u8::try_from(convert::whole(&nag, "a glyph").ok()?).ok());
        self.node_mut(node)?.set_nags(&numbers.collect::<Option<Vec<_>>>().ok_or_else(refusal)?);
        Ok(())
    }

    pub fn clock(&self, node: usize) -> Outcome<Option<f64>> {
        Ok(self.node(node)?.clock().map(|left| left.as_secs_f64()))
    }

    #[wasm_bindgen(unchecked_return_type = "Evaluation | null")]
    pub fn evaluation(&self, node: usize) -> Outcome<JsValue> {
        let (key, number) = match self.node(node)?.evaluation() {
            Some(Evaluation::Centipawns(centipawns)) => ("centipawns", centipawns),
            Some(Evaluation::Mate(moves)) => ("mate", moves),
            _ => return Ok(JsValue::NULL),
        };
        let object = Object::new().into();
        convert::set(&object, key, number);
        Ok(object)
    }

    pub fn add(&mut self, node: usize, given: JsValue) -> Outcome<u32> {
        let mv = convert::find_move(self.node(node)?.position(), &given)?;
        let child = self.node_mut(node)?.add_move(mv).map_err(refused_by_pgn)?.as_node().id();
        Ok(self.number(child))
    }

    pub fn promote(&mut self, node: usize) -> Outcome<()> {
        self.node_mut(node)?.promote();
        Ok(())
    }

    pub fn remove(&mut self, node: usize) -> Outcome<()> {
        self.node_mut(node)?.remove().map_err(refused_by_pgn)
    }
}
