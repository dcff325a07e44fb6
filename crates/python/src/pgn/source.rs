//! Where PGN comes from.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use bitply_text::{CodePage, Input, unpacked};
use pyo3::{
    exceptions::PyUnicodeWarning,
    prelude::*,
    types::{PyBytes, PyString},
};

use crate::errors;

/// A Python file, in text or binary mode.
struct FileObject {
    file: Py<PyAny>,
    /// Text may take more bytes than were asked for.
    unread: VecDeque<u8>,
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let fill = |py: Python| {
            let chunk = self.file.bind(py).call_method1("read", (buffer.len(),))?;
            PyResult::Ok(match chunk.cast::<PyString>() {
                Ok(text) => text.to_str()?.as_bytes().to_vec(),
                Err(_) => chunk.cast::<PyBytes>()?.as_bytes().to_vec(),
            })
        };
        if self.unread.is_empty() {
            self.unread = Python::attach(fill).map_err(io::Error::other)?.into();
        }
        self.unread.read(buffer)
    }
}

pub fn open(source: Bound<PyAny>, encoding: Option<&str>) -> PyResult<Input> {
    let code_page = encoding.map(CodePage::named).transpose();
    let code_page = code_page.map_err(|message| errors::other("bad_argument", message))?;
    let input = if source.hasattr("read")? {
        if code_page.is_some()
            && source.is_instance(&source.py().import("io")?.getattr("TextIOBase")?)?
        {
            return Err(errors::other(
                "bad_argument",
                "a file in text mode is decoded already, so it takes no encoding",
            ));
        }
        unpacked(FileObject { file: source.unbind(), unread: VecDeque::new() }, Path::new(""), None)
    } else {
        let path: PathBuf = source.extract()?;
        unpacked(File::open(&path).map_err(|error| errors::of_file(error, &source))?, &path, None)
    };
    Ok(match code_page {
        Some(code_page) => code_page.decode(input, "pass the file's own code page as encoding="),
        None => input,
    })
}

pub fn warn_of_latin_1(py: Python, line: u64) -> PyResult<()> {
    let message = format!(
        "line {line} is not UTF-8, and is read as Latin-1; if it is in another code page, pass encoding="
    );
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyUnicodeWarning>()))?;
    Ok(())
}
