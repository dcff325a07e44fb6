//! Telling an archive from text by its first bytes.

use std::io;

/// The first bytes of each format, its usual extension, and the command that prints its contents.
const FORMATS: [(&[u8], &str, &str); 10] = [
    (b"\x28\xb5\x2f\xfd", "zst", "zstd -dc"),
    (b"\x1f\x8b", "gz", "gzip -dc"),
    (b"BZh", "bz2", "bzip2 -dc"),
    (b"PK\x03\x04", "zip", "unzip -p"),
    (b"PK\x05\x06", "zip", "unzip -p"),
    (b"PK\x07\x08", "zip", "unzip -p"),
    (b"\xfd7zX", "xz", "xz -dc"),
    (b"7z\xbc\xaf", "7z", "7z x -so"),
    (b"Rar!", "rar", "unrar p -inul"),
    (b"\x04\x22\x4d\x18", "lz4", "lz4 -dc"),
];

#[derive(Clone, Copy)]
pub(crate) struct Archive {
    /// The usual extension.
    pub(crate) format: &'static str,
    /// The command that prints its contents.
    pub(crate) unpacker: &'static str,
}

impl Archive {
    /// Four bytes are enough to tell.
    pub(crate) fn starting_with(start: &[u8]) -> Option<Archive> {
        let found = FORMATS.into_iter().find(|(magic, ..)| start.starts_with(magic));
        found.map(|(_, format, unpacker)| Archive { format, unpacker })
    }

    pub(crate) fn may_start_with(start: &[u8]) -> bool {
        FORMATS.iter().any(|(magic, ..)| magic.starts_with(start))
    }

    /// The error for an archive that is not unpacked here. `reader` is the command that would take
    /// its contents from a pipe, if there is one.
    pub(crate) fn refusal(self, reader: Option<&str>) -> io::Error {
        let Archive { format, unpacker } = self;
        let advice = how_to_unpack(unpacker, reader);
        io::Error::new(io::ErrorKind::InvalidData, format!("it is a .{format} archive; {advice}"))
    }
}

pub(crate) fn how_to_unpack(unpacker: &str, reader: Option<&str>) -> String {
    match reader {
        Some(reader) => format!("unpack it, or pipe it in with `{unpacker} FILE | {reader}`"),
        None => format!("unpack it, or read the output of `{unpacker} FILE`"),
    }
}
