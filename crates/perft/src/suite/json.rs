//! A suite as JSON: objects in an array, or one after another.

use std::{
    fmt,
    io::{self, BufRead, Read},
};

use bitply_text::Lines;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{columns::Columns, line::Row};

const MAX_OBJECT_BYTES: u64 = 1 << 20;

/// The reading of a stream, one object at a time, so that an array of any length fits.
#[derive(Default)]
pub(super) struct Objects {
    is_in_array: bool,
    /// The line ends that have been read.
    pub(super) lines: u64,
}

pub(super) struct Object {
    pub(super) line: u64,
    pub(super) row: Result<Row, String>,
}

impl Objects {
    /// An object has the given rules, unless it names others.
    pub(super) fn next(&mut self, input: &mut Lines<impl Read>) -> io::Result<Option<Object>> {
        loop {
            match (input.skip_blanks(&mut self.lines)?, self.is_in_array) {
                (Some(b'['), false) | (Some(b']'), true) => self.is_in_array ^= true,
                (Some(b','), true) => {}
                (Some(b'{'), _) => return self.read_object(input.rest()).map(Some),
                (None, false) => return Ok(None),
                (None, true) => return Err(io::Error::other("the JSON array is never closed")),
                _ => {
                    return Err(io::Error::other(
                        "this is not a JSON object with fen, depth and nodes",
                    ));
                }
            }
            input.rest().consume(1);
        }
    }

    fn read_object(&mut self, input: &mut impl Read) -> io::Result<Object> {
        let line = self.lines + 1;
        let mut counted =
            LineCounter { input: input.take(MAX_OBJECT_BYTES), lines: &mut self.lines };
        let fields = serde_json::Deserializer::from_reader(&mut counted).deserialize_map(Fields);
        let (names, values) = fields.map_err(|error| match counted.input.limit() {
            0 => io::Error::other("the JSON object is longer than the limit of 1 MiB"),
            _ if error.is_io() => error.into(),
            _ => {
                // The error's own place is counted from the start of the object.
                let cause = error.to_string();
                io::Error::other(format!(
                    "bad JSON: {}",
                    cause.split(" at line").next().unwrap_or("")
                ))
            }
        })?;
        let row = match Columns::named(&names).filter(Columns::has_counts) {
            Some(columns) => columns.read(&values),
            None => Err("the JSON object needs fen, depth and nodes".into()),
        };
        Ok(Object { line, row })
    }
}

struct LineCounter<'a, R> {
    input: R,
    lines: &'a mut u64,
}

impl<R: Read> Read for LineCounter<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        *self.lines += buffer[..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
        Ok(length)
    }
}

/// An object's names and values as text. A map would lose repeated names, and round large numbers.
struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = (Vec<String>, Vec<String>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut fields = Self::Value::default();
        while let Some((name, value)) = map.next_entry::<String, Box<RawValue>>()? {
            fields.0.push(name);
            fields.1.push(serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into()));
        }
        Ok(fields)
    }
}
