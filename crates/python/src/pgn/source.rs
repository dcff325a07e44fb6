//! Where PGN comes from.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    process,
    sync::{Arc, OnceLock},
};

use bitply_text::{CodePage, Input, unpacked};
use pyo3::{
    exceptions::{PyException, PyUnicodeWarning},
    prelude::*,
    types::{PyBytes, PyString},
};

use crate::errors;

pub struct Source {
    pub input: Input,
    pub interrupt: Interrupt,
}

/// A `KeyboardInterrupt` or the like that was raised in a read. A reader gives the games that it
/// has before it gives a failure of its input, but an interrupt must not wait for that.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<OnceLock<PyErr>>);

impl Interrupt {
    pub fn check(&self, py: Python) -> PyResult<()> {
        self.0.get().map_or(Ok(()), |raised| Err(raised.clone_ref(py)))
    }
}

/// A Python file, in text or binary mode. Python waits for it without the GIL, and notices Ctrl-C.
struct FileObject {
    file: Py<PyAny>,
    /// Text may take more bytes than were asked for.
    unread: VecDeque<u8>,
    /// The only process that may read, since a fork shares the file's offset. A file in memory has none.
    owner: Option<u32>,
    interrupt: Interrupt,
    /// Whether the file was opened here, and not by the caller.
    is_ours: bool,
}

impl FileObject {
    fn new(file: Bound<PyAny>, interrupt: Interrupt) -> PyResult<FileObject> {
        let is_in_memory = is_of_class(&file, "StringIO")? || is_of_class(&file, "BytesIO")?;
        let owner = (!is_in_memory).then(process::id);
        Ok(FileObject {
            file: file.unbind(),
            unread: VecDeque::new(),
            owner,
            interrupt,
            is_ours: false,
        })
    }

    fn closing(mut self) -> FileObject {
        self.is_ours = true;
        self
    }

    fn next_chunk(&self, py: Python, length: usize) -> PyResult<Vec<u8>> {
        if self.owner.is_some_and(|owner| owner != process::id()) {
            let message = "this reader was made before a fork, and its file is shared with the \
                parent process; call read_pgn in each process, or give it the path of a plain file";
            return Err(errors::other("forked_reader", message));
        }
        let chunk = self.file.bind(py).call_method1("read", (length,)).inspect_err(|raised| {
            if !raised.is_instance_of::<PyException>(py) {
                self.interrupt.0.get_or_init(|| raised.clone_ref(py));
            }
        })?;
        Ok(match chunk.cast::<PyString>() {
            Ok(text) => text.to_str()?.as_bytes().to_vec(),
            Err(_) => chunk.cast::<PyBytes>()?.as_bytes().to_vec(),
        })
    }
}

impl Drop for FileObject {
    fn drop(&mut self) {
        if self.is_ours {
            // Python would close it too, but with a `ResourceWarning`.
            Python::try_attach(|py| self.file.call_method0(py, "close").is_ok());
        }
    }
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let chunk = Python::attach(|py| self.next_chunk(py, buffer.len()));
            self.unread = chunk.map_err(io::Error::other)?.into();
        }
        self.unread.read(buffer)
    }
}

/// A plain file with an offset of its own, so that each forked process reads all of its rest.
struct PlainFile {
    file: File,
    offset: u64,
}

impl Read for PlainFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let length = std::os::unix::fs::FileExt::read_at(&self.file, buffer, self.offset)?;
        #[cfg(windows)]
        let length = std::os::windows::fs::FileExt::seek_read(&self.file, buffer, self.offset)?;
        self.offset += length as u64;
        Ok(length)
    }
}

fn is_of_class(file: &Bound<PyAny>, name: &str) -> PyResult<bool> {
    file.is_instance(&file.py().import("io")?.getattr(name)?)
}

pub fn open(source: Bound<PyAny>, encoding: Option<&str>) -> PyResult<Source> {
    let code_page = encoding.map(CodePage::named).transpose();
    let code_page = code_page.map_err(|message| errors::other("bad_argument", message))?;
    let interrupt = Interrupt::default();
    let input = if source.hasattr("read")? {
        if code_page.is_some() && is_of_class(&source, "TextIOBase")? {
            let message = "a file in text mode is decoded already, so it takes no encoding";
            return Err(errors::other("bad_argument", message));
        }
        unpacked(FileObject::new(source, interrupt.clone())?, Path::new(""), None)
    } else {
        let path: PathBuf = source.extract()?;
        let refusal = |error| errors::of_file(error, &source);
        if fs::metadata(&path).map_err(refusal)?.is_file() {
            let file = File::open(&path).map_err(refusal)?;
            unpacked(PlainFile { file, offset: 0 }, &path, None)
        } else {
            let pipe = source.py().import("io")?.call_method1("FileIO", (&source,))?;
            unpacked(FileObject::new(pipe, interrupt.clone())?.closing(), &path, None)
        }
    };
    let input = match code_page {
        Some(code_page) => code_page.decode(input, "pass the file's own code page as encoding="),
        None => input,
    };
    Ok(Source { input, interrupt })
}

/// Raises what [`open`] would, but leaves a pipe alone. Returns whether the source is a plain file's path.
pub fn check(source: &Bound<PyAny>, encoding: Option<&str>) -> PyResult<bool> {
    let is_path = !source.hasattr("read")?;
    let metadata = is_path.then(|| source.extract::<PathBuf>().map(fs::metadata)).transpose()?;
    if metadata.is_some_and(|found| found.is_ok_and(|file| !file.is_file() && !file.is_dir())) {
        return Ok(false);
    }
    open(source.clone(), encoding).map(|_| is_path)
}

pub fn warn_of_latin_1(py: Python, line: u64) -> PyResult<()> {
    let message = format!(
        "line {line} is not UTF-8, and is read as Latin-1; if it is in another code page, pass encoding="
    );
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyUnicodeWarning>()))?;
    Ok(())
}
