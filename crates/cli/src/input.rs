//! Files named on the command line.

use std::{fs::File, io, path::Path};

use bitply_text::{CodePage, Input, unpacked};

#[derive(clap::Args, Default)]
pub struct Encoding {
    /// The files' code page, such as windows-1251 [default: UTF-8; PGN may also be Latin-1]
    #[arg(long, value_name = "NAME", value_parser = CodePage::named)]
    encoding: Option<CodePage>,
}

impl Encoding {
    /// `-` is standard input. An archive is decompressed, or else the error says how to pipe it
    /// into `reader`, the command that is running.
    pub fn open(&self, path: &Path, reader: &'static str) -> io::Result<Input> {
        self.open_through(path, reader, |file| file)
    }

    /// As [`Encoding::open`], with the file's own bytes read through `wrap`.
    pub fn open_through(
        &self,
        path: &Path,
        reader: &'static str,
        wrap: impl FnOnce(Input) -> Input,
    ) -> io::Result<Input> {
        let file: Input =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let input = unpacked(wrap(file), path, Some(reader));
        Ok(match self.encoding {
            Some(code_page) => {
                code_page.decode(input, "pass the file's own code page as --encoding")
            }
            None => input,
        })
    }
}
