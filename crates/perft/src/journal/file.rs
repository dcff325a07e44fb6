//! Opening, locking and reading a journal's file.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use super::{error::Fault, format::MAX_LINE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
}

pub(super) fn open_plain_file(path: &Path, access: Access) -> Result<File, Fault> {
    check_plain(path)?;
    let writes = access == Access::Write;
    Ok(File::options().read(true).append(writes).create(writes).open(path)?)
}

pub(super) fn first_line(path: &Path) -> Result<String, Fault> {
    Ok(next_line(&mut BufReader::new(open_plain_file(path, Access::Read)?))?)
}

/// Reading a pipe or a device might never end.
fn check_plain(path: &Path) -> Result<(), Fault> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Fault::Unreadable("is not a plain file".into()));
    }
    Ok(())
}

/// Whether the file is locked. File systems without locks say so in many ways, so only another
/// holder is a failure.
pub(super) fn judge_lock(attempt: Result<(), TryLockError>) -> Result<bool, Fault> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Err(Fault::InUse),
        Err(TryLockError::Error(_)) => Ok(false),
    }
}

/// Empty at the end of the file. A line past the limit comes in pieces.
pub(super) fn next_line(input: &mut impl BufRead) -> io::Result<String> {
    let mut line = Vec::new();
    input.take(MAX_LINE).read_until(b'\n', &mut line)?;
    Ok(String::from_utf8_lossy(&line).into())
}

#[test]
fn a_file_system_without_locks_is_no_failure() {
    let refusal = TryLockError::Error(io::ErrorKind::Unsupported.into());
    assert!(matches!(judge_lock(Err(refusal)), Ok(false)));
    assert!(matches!(judge_lock(Err(TryLockError::WouldBlock)), Err(Fault::InUse)));
}
