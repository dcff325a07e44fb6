//! Files named on the command line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// `-` is standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}
