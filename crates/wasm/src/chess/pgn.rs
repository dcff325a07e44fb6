//! PGN as chess.js takes and lays it out: the main line, with one comment for each position.

use std::io::Read;

use bitply_core::Variant;
use bitply_pgn::{Element, GameResult, Reader, Record, write_tag};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome, refused_by_pgn},
    position::Position,
    queries::Listed,
};

/// The `tags` as names and values in turn, the `start`, the `moves`, the `result`, and the `comments`
/// by the number of moves before them.
#[wasm_bindgen(js_name = __readGame, skip_typescript)]
pub fn read_game(text: &str) -> Outcome<JsValue> {
    // With the same type of input as `readPgn` has, the reader is compiled only once.
    let open = |variant| Reader::new(Box::new(text.as_bytes()) as Box<dyn Read>).variant(variant);
    let mut games = open(Variant::Chess);
    let mut first = games.next();
    // chess.js also starts from a FEN in which the side that waits is in check.
    let is_loose = |(name, fen): (&str, &str)| name == "FEN" && Position::open(fen, true).is_ok();
    if matches!(&first, Some(Err(error)) if error.code() == "bad_fen" && error.tags().any(is_loose))
    {
        games = open(Variant::Freeform);
        first = games.next();
    }
    let Some(record) = first.transpose().map_err(refused_by_pgn)? else {
        return Ok(JsValue::UNDEFINED);
    };
    if games.next().is_some() {
        let line = games.game_line();
        let message = format_args!("line {line}: a second game begins; read several with readPgn");
        return Err(convert::error("bad_argument", message));
    }
    if !matches!(record.variant(), Variant::Chess | Variant::Freeform)
        || record.start().is_chess960()
    {
        let message = "the game is of a variant or of Chess960; read it with readPgn";
        return Err(convert::error("unsupported_variant", message));
    }
    let mut position = record.start().clone();
    let mut moves = Listed::default();
    for mv in record.main_line() {
        moves.add(&position, mv);
        position.make(mv);
    }
    let tags = record
        .tags()
        .filter(|&tag| tag != ("Variant", Variant::Freeform.title()))
        .flat_map(|(name, value)| [name, value])
        .map(JsValue::from);
    let result = Some(record.result()).filter(|&result| result != GameResult::Unknown);
    Ok(convert::object(&[
        ("tags", tags.collect::<Array>().into()),
        ("start", record.start().fen().to_string().into()),
        ("moves", moves.finish()),
        ("result", result.map(|result| result.to_string()).into()),
        (
            "comments",
            main_comments(&record).into_iter().map(JsValue::from).collect::<Array>().into(),
        ),
    ]))
}

/// Several comments on one position are joined.
fn main_comments(record: &Record) -> Vec<Option<String>> {
    let mut comments = vec![None];
    let mut depth = 0;
    for element in record.elements() {
        match (element, comments.last_mut()) {
            (Element::VariationStart, _) => depth += 1,
            (Element::VariationEnd, _) => depth -= 1,
            _ if depth > 0 => {}
            (Element::Move(_), _) => comments.push(None),
            (Element::Comment(text), Some(Some(earlier))) => *earlier = format!("{earlier} {text}"),
            (Element::Comment(text), Some(none)) => *none = Some(text.to_owned()),
            _ => {}
        }
    }
    comments
}

/// `tags` are names and values in turn. `comments` has a string or nothing for each position, and
/// `ply` counts the half-moves before the first. A `width` of 0 is no limit.
#[wasm_bindgen(js_name = __writeGame, skip_typescript)]
pub fn write_game(
    tags: Vec<String>,
    moves: &str,
    comments: Vec<JsValue>,
    ply: f64,
    newline: &str,
    width: usize,
) -> String {
    let mut text = String::new();
    let mut result = "*";
    for [name, value] in tags.as_chunks().0 {
        let ends_name = |symbol: char| symbol <= ' ' || matches!(symbol, '"' | '[' | ']');
        write_tag(&mut text, &name.replace(ends_name, "_"), &value.replace(char::is_control, " "));
        text += newline;
        if name == "Result" && ["1-0", "0-1", "1/2-1/2"].contains(&value.as_str()) {
            result = value;
        }
    }
    if !moves.is_empty() {
        text += newline;
    }
    let mut lines = Lines { text, newline, width, column: 0, is_empty: true };
    for part in numbered_moves(moves, &comments, ply as u64) {
        lines.add(&part);
    }
    lines.add(result);
    lines.text
}

/// Parts such as `1. e4 {Best} e5`, which stay on one line if they can.
fn numbered_moves(moves: &str, comments: &[JsValue], first_ply: u64) -> Vec<String> {
    let comment = |index: usize| {
        let text = comments.get(index)?.as_string()?;
        Some(format!("{{{}}}", text.replace('{', "[").replace('}', "]")))
    };
    let mut parts = vec![Vec::from_iter(comment(0))];
    for ((index, san), ply) in moves.split_terminator(' ').enumerate().zip(first_ply..) {
        let mut words = parts.pop().unwrap_or_default();
        if ply % 2 == 0 && !words.is_empty() {
            parts.push(std::mem::take(&mut words));
        }
        if ply % 2 == 0 || index == 0 {
            words.push(format!("{}.{}", ply / 2 + 1, if ply % 2 == 0 { "" } else { " ..." }));
        }
        words.push(san.into());
        words.extend(comment(index + 1));
        parts.push(words);
    }
    parts.iter().map(|words| words.join(" ")).collect()
}

struct Lines<'a> {
    text: String,
    newline: &'a str,
    width: usize,
    column: usize,
    is_empty: bool,
}

impl Lines<'_> {
    /// A part that does not fit starts a line. If it has a comment, it is broken between words instead.
    fn add(&mut self, part: &str) {
        let fits = self.width == 0 || self.column + part.chars().count() <= self.width;
        if fits || !part.contains('{') {
            return self.append(part, fits);
        }
        for word in part.split(' ').filter(|word| !word.is_empty()) {
            self.append(word, self.column + word.chars().count() < self.width);
        }
    }

    fn append(&mut self, text: &str, fits: bool) {
        if !std::mem::take(&mut self.is_empty) {
            self.text += if fits { " " } else { self.newline };
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text += text;
        self.column += text.chars().count();
    }
}
