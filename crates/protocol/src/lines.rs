use std::io::{self, BufRead, Read};

const MAX_BYTES: u64 = 1 << 20;

pub(crate) enum Line {
    Text(String),
    /// Past the limit of 1 MiB. [`skip_rest`] drops what is still unread of it.
    TooLong,
    EndOfInput,
}

pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    Ok(match input.take(MAX_BYTES + 1).read_until(b'\n', &mut bytes)? as u64 {
        0 => Line::EndOfInput,
        length if length > MAX_BYTES && !bytes.ends_with(b"\n") => Line::TooLong,
        _ => Line::Text(String::from_utf8_lossy(&bytes).replace(['\0', '\u{feff}'], "")),
    })
}

pub(crate) fn skip_rest(input: &mut impl BufRead) -> io::Result<()> {
    input.skip_until(b'\n').map(drop)
}
