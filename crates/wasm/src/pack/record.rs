//! A record as PGN that is quick to write: its moves are UCI, with no numbers or line breaks.

use std::io::Read;

use bitply_pgn::{Element, Reader, Record};

use super::{AS_PACKED, Packer, Unpacker};

impl Packer {
    /// The warnings are left out.
    pub fn record(&mut self, record: &Record) {
        self.text(&quick_pgn(record).unwrap_or_else(|| record.to_string()));
    }
}

impl Unpacker<'_> {
    pub fn record(&mut self) -> Record {
        // With the same type of input as `readPgn` has, the reader is compiled only once.
        let input: Box<dyn Read> = Box::new(self.text().as_bytes());
        Reader::new(input).trusting().find_map(Result::ok).expect(AS_PACKED)
    }
}

/// `None` if some text would need escaping, which is left to the real writer.
fn quick_pgn(record: &Record) -> Option<String> {
    let mut pgn = String::with_capacity(4096);
    for (name, value) in record.tags() {
        if value.contains('"') || value.contains('\\') {
            return None;
        }
        pgn.extend(["[", name, " \"", value, "\"]\n"]);
    }
    for element in record.elements() {
        match element {
            Element::Move(mv) if mv.is_null() => pgn.push_str("--"),
            Element::Move(mv) => pgn.push_str(&record.start().uci(mv)),
            Element::Nag(nag) => pgn.extend(["$", &nag.to_string()]),
            Element::Comment(text) if !text.contains('{') && !text.contains('}') => {
                pgn.extend(["{", text, "}"]);
            }
            Element::VariationStart => pgn.push('('),
            Element::VariationEnd => pgn.push(')'),
            _ => return None,
        }
        pgn.push(' ');
    }
    Some(pgn + &record.result().to_string())
}
