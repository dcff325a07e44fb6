//! Saving and loading games.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use bitply_pgn::{Reader, Record};
use bitply_text::unpacked;

use crate::format::counted;

/// A path as it is typed or dropped into a terminal, where no shell has read it.
pub fn path(text: &str) -> PathBuf {
    let unquoted =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = unquoted.unwrap_or(text);
    text.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or(text.into(), |(rest, home)| home.join(rest))
}

/// The file appears whole or not at all. Unless `replace` is set, an existing one is an error.
pub fn save(path: &Path, record: &Record, replace: bool) -> io::Result<()> {
    // Through a link, it is the file behind it that is replaced.
    let path = path.canonicalize().unwrap_or(path.into());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file_mut().write_all(record.to_string().as_bytes())?;
    draft.as_file().sync_all()?;
    if replace { draft.persist(&path) } else { draft.persist_noclobber(&path) }?;
    Ok(())
}

/// A file's game with this number from 1, and whether more follow.
pub fn load(path: &Path, number: u64) -> Result<(Record, bool), String> {
    let file = File::open(path).map(|file| unpacked(file, path, None));
    let mut games = Reader::new(file.map_err(|error| error.to_string())?);
    let mut read = 0;
    while let Some(game) = games.next() {
        read += 1;
        if read == number || game.as_ref().is_err_and(|error| error.io_error().is_some()) {
            return Ok((game.map_err(|error| error.to_string())?, games.next().is_some()));
        }
    }
    Err(format!("it has {}, so there is no game {number}", counted(read, "game")))
}
