//! A record as PGN that is quick to write: its moves are UCI, with no numbers or line breaks.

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
        Reader::new(self.text().as_bytes()).trusting().find_map(Result::ok).expect(AS_PACKED)
    }
}

/// `None` if some text would need escaping, which is left to the real writer.
fn quick_pgn(record: &Record) -> Option<String> {
    let mut pgn = String::with_capacity(4096);
    for (name, value) in record.tags() {
        if value.bytes().any(|byte| matches!(byte, b'"' | b'\\')) {
            return None;
        }
        pgn.extend(["[", name, " \"", value, "\"]\n"]);
    }
    for element in record.elements() {
        match element {
            Element::Move(mv) if mv.is_null() => pgn.push_str("--"),
            Element::Move(mv) => pgn.push_str(&record.start().uci(mv)),
            Element::Nag(nag) => pgn.extend(["$", &nag.to_string()]),
            Element::Comment(text)
                if !text.bytes().any(|byte| matches!(byte, b'{' | b'}' | ..b' ')) =>
            {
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
