//! A suite run as one JSON object.

use std::{
    cell::RefCell,
    io::{self, BufRead, BufReader, Seek},
};

use bitply_protocol::json::{BackendFields, Decimal};
use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeSeq},
};
use serde_json::value::RawValue;
use tempfile::SpooledTempFile;

use crate::format::json_line;

const BYTES_IN_MEMORY: usize = 1 << 20;

#[derive(Serialize)]
pub struct RunObject {
    pub positions: u64,
    pub checked: u64,
    pub skipped: u64,
    pub skipped_chess960: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perft_command: Option<String>,
    /// Only if it is not the CPU's.
    #[serde(flatten)]
    pub backend: Option<BackendFields>,
    pub failed: u64,
    pub failures: Spool,
    pub errors: Spool,
}

#[derive(Serialize)]
pub struct WrongCount<'a> {
    pub file: &'a str,
    pub line: u64,
    pub fen: &'a str,
    pub chess960: bool,
    pub variant: &'static str,
    pub depth: u32,
    pub expected: Decimal,
    pub actual: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub debug: Option<&'a str>,
}

#[derive(Serialize)]
pub struct BadLine<'a> {
    pub file: &'a str,
    pub line: u64,
    pub message: &'a str,
}

/// An array that goes to a file once it is large, so that memory stays flat however much is wrong.
pub struct Spool(RefCell<SpooledTempFile>);

impl Spool {
    pub fn new() -> Spool {
        Spool(tempfile::spooled_tempfile(BYTES_IN_MEMORY).into())
    }

    pub fn push(&mut self, item: &impl Serialize) -> io::Result<()> {
        json_line(self.0.get_mut(), item)
    }
}

impl Serialize for Spool {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut file = self.0.borrow_mut();
        file.rewind().map_err(Error::custom)?;
        let mut items = serializer.serialize_seq(None)?;
        for line in BufReader::new(&mut *file).lines() {
            let item = RawValue::from_string(line.map_err(Error::custom)?);
            items.serialize_element(&item.map_err(Error::custom)?)?;
        }
        items.end()
    }
}
