//! Files as they are downloaded: compressed, or in some code page.

use std::{
    io::{self, Cursor, Read},
    mem,
    path::Path,
};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes of a file.
pub type Input = Box<dyn Read + Send + Sync>;

/// Decompresses a `.zst`, `.gz` or `.bz2` file, and one without such a name that starts like one.
/// It reads nothing yet.
pub fn unpacked(file: impl Read + Send + Sync + 'static, name: &Path) -> Input {
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Box::new(Unpacked { input: Box::new(file), extension: Some(extension) })
}

struct Unpacked {
    input: Input,
    /// Taken by the first read.
    extension: Option<String>,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(extension) = self.extension.take() {
            self.input = decoder(mem::replace(&mut self.input, Box::new(io::empty())), &extension)?;
        }
        self.input.read(buffer)
    }
}

fn decoder(mut file: Input, extension: &str) -> io::Result<Input> {
    let mut magic = Vec::new();
    file.by_ref().take(4).read_to_end(&mut magic)?;
    let format = match magic[..] {
        // Parallel compressors start with a frame that is to be skipped.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => "zst",
        [0x1f, 0x8b, ..] => "gz",
        [b'B', b'Z', b'h', b'1'..=b'9'] => "bz2",
        _ => extension,
    };
    let file = Cursor::new(magic).chain(file);
    Ok(match format {
        "zst" => Box::new(Archive(zstd::Decoder::new(file)?)),
        "gz" => Box::new(Archive(flate2::read::MultiGzDecoder::new(file))),
        "bz2" => Box::new(Archive(bzip2::read::MultiBzDecoder::new(file))),
        _ => Box::new(file),
    })
}

/// Says what a decoder's errors are about.
struct Archive<R>(R);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => {
                io::Error::new(error.kind(), format!("the archive is cut or damaged ({error})"))
            }
        })
    }
}

/// An encoding that a user has named.
#[derive(Clone, Copy)]
pub struct CodePage(&'static Encoding);

impl CodePage {
    /// Takes any name of the WHATWG's Encoding Standard.
    ///
    /// # Errors
    /// No code page has that name.
    pub fn named(name: &str) -> Result<CodePage, String> {
        Encoding::for_label_no_replacement(name.as_bytes()).map(CodePage).ok_or_else(|| {
            let name = crate::excerpt(name);
            format!("{name} is no encoding; there are windows-1251, iso-8859-2, utf-8 and so on")
        })
    }

    /// The input as UTF-8. A byte-order mark overrules the code page.
    pub fn decode(self, input: Input) -> Input {
        Box::new(
            DecodeReaderBytesBuilder::new().encoding(Some(self.0)).bom_override(true).build(input),
        )
    }
}
