//! Files as they are downloaded: compressed, or in some code page.

use std::{
    io::{self, Cursor, Read},
    mem,
    path::Path,
};

use encoding_rs::Encoding;

use crate::{
    archive::{Archive, how_to_unpack},
    decoded::Decoded,
    encodings::read_at_least,
};

/// The bytes of a file.
pub type Input = Box<dyn Read + Send + Sync>;

/// Decompresses a `.zst`, `.gz` or `.bz2` file, and one without such a name that starts like one.
/// It reads nothing yet.
///
/// Any other archive is an error on the first read. The message says how to pipe its contents into
/// `reader`, which is a command such as `bitply pgn -`.
pub fn unpacked(
    file: impl Read + Send + Sync + 'static,
    name: &Path,
    reader: Option<&'static str>,
) -> Input {
    let name = name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    Box::new(Unpacked { input: Box::new(file), name: Some(name), reader })
}

struct Unpacked {
    input: Input,
    /// In lower case. It is taken by the first read.
    name: Option<String>,
    reader: Option<&'static str>,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(name) = self.name.take() {
            let file = mem::replace(&mut self.input, Box::new(io::empty()));
            self.input = decompressed(file, &name, self.reader)?;
        }
        self.input.read(buffer)
    }
}

fn decompressed(mut file: Input, name: &str, reader: Option<&'static str>) -> io::Result<Input> {
    let mut start = Vec::new();
    read_at_least(4, &mut file, &mut start)?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let archive = Archive::starting_with(&start);
    let format = match start[..] {
        // Parallel compressors start with a frame that is to be skipped.
        [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => "zst",
        _ => archive.map_or(extension, |archive| archive.format),
    };
    if matches!(extension, "tar" | "tgz") || archive.is_some() && stem.ends_with(".tar") {
        return Err(Archive { format: "tar", unpacker: "tar -xOf" }.refusal(reader));
    }
    if format == "zip" && matches!(extension, "xlsx" | "ods" | "docx" | "odt") {
        let message = format!("it is a .{extension} document; save it as CSV or as plain text");
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    let file = Cursor::new(start).chain(file);
    let input: Input = match (format, archive) {
        ("zst", _) => Box::new(zstd::Decoder::new(file)?),
        ("gz", _) => Box::new(flate2::read::MultiGzDecoder::new(file)),
        ("bz2", _) => Box::new(bzip2::read::MultiBzDecoder::new(file)),
        (_, Some(archive)) => return Err(archive.refusal(reader)),
        (_, None) => return Ok(Box::new(file)),
    };
    Ok(Box::new(Explained { input, reader }))
}

/// Says what a decompressor's errors are about.
struct Explained {
    input: Input,
    reader: Option<&'static str>,
}

impl Read for Explained {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).map_err(|error| {
            let message = match error.to_string() {
                _ if error.raw_os_error().is_some() => return error,
                // The zstd crate reports its errors as text only.
                cause if cause.contains("requires too much memory") => {
                    let advice = how_to_unpack("zstd -dc --long=31", self.reader);
                    format!("the .zst window is larger than the limit of 128 MiB; {advice}")
                }
                cause => format!("the archive is cut or damaged ({cause})"),
            };
            io::Error::new(error.kind(), message)
        })
    }
}

/// An encoding that a user has named.
#[derive(Clone, Copy)]
pub struct CodePage(&'static Encoding);

impl CodePage {
    /// Takes any name of the WHATWG's Encoding Standard, and `latin-1`, which it spells `latin1`.
    ///
    /// # Errors
    /// No code page has that name.
    pub fn named(name: &str) -> Result<CodePage, String> {
        let label = if name.eq_ignore_ascii_case("latin-1") { "latin1" } else { name };
        Encoding::for_label_no_replacement(label.as_bytes()).map(CodePage).ok_or_else(|| {
            let name = crate::excerpt(name);
            format!("{name} is no encoding; there are windows-1251, iso-8859-2, utf-8 and so on")
        })
    }

    /// The input as UTF-8. A byte-order mark overrules the code page. A byte that does not fit is an
    /// error, whose message ends with `advice`.
    pub fn decode(self, input: Input, advice: &'static str) -> Input {
        Box::new(Decoded::new(input, self.0.new_decoder(), advice))
    }
}
