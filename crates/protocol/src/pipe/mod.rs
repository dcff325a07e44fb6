//! The backend's side of the Magshimim course's GUI pipe: a board of 65 characters, then a number
//! for each move of four.
//!
//! ```
//! use bitply_protocol::pipe::{self, Options};
//!
//! let mut output = Vec::new();
//! pipe::serve("e2e4\0e4e5\0".as_bytes(), &mut output, Default::default(), Options::new())?;
//! assert!(output.ends_with(b"RNBQKBNR0\x000\x008\0"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod reply;

use std::io::{self, BufReader, Read, Write};

use bitply_core::Position;
use bitply_game::Game;
pub use reply::Codes;

/// How the backend answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    codes: Codes,
    plain: bool,
}

impl Options {
    /// The classic codes, and all the rules.
    pub fn new() -> Options {
        Options::default()
    }

    /// Sets the table of numbers.
    pub fn codes(self, codes: Codes) -> Options {
        Options { codes, ..self }
    }

    /// Sets whether to refuse what the GUI cannot draw: castling, and en passant unless nothing
    /// else is legal.
    pub fn plain(self, plain: bool) -> Options {
        Options { plain, ..self }
    }
}

/// Sends the board, then answers moves until `quit`, the end of the input, checkmate or stalemate.
///
/// Each message goes out in one write, with its NUL.
///
/// # Errors
/// The input or the output fails.
pub fn serve(
    input: impl Read,
    mut output: impl Write,
    start: Position,
    options: Options,
) -> io::Result<()> {
    let mut send =
        |text: String| output.write_all((text + "\0").as_bytes()).and_then(|()| output.flush());
    send(start.board_text().to_string())?;
    let mut game = Game::from_position(start);
    game.set_automatic_draws(false);
    let mut messages = Messages { bytes: BufReader::new(input).bytes(), last_end: 0 };
    while !game.status().is_over() {
        match messages.next()? {
            Some(request) if request != b"quit" => {
                send(
                    reply::play(&mut game, &request, options.plain)
                        .number(options.codes)
                        .to_string(),
                )?;
            }
            _ => break,
        }
    }
    Ok(())
}

struct Messages<R> {
    bytes: io::Bytes<BufReader<R>>,
    last_end: u8,
}

impl<R: Read> Messages<R> {
    /// Keeps only enough of a message to tell that it is too long.
    fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        const LONGEST: usize = 8;
        let mut message = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            if byte != 0 && byte != b'\n' {
                message.extend((message.len() < LONGEST).then_some(byte));
                continue;
            }
            message.pop_if(|last| *last == b'\r');
            // A blank line is no message, and neither is the NUL after a line. A lone NUL is one.
            let last_end = std::mem::replace(&mut self.last_end, byte);
            if !message.is_empty() || byte == 0 && last_end == 0 {
                return Ok(Some(message));
            }
        }
        Ok(Some(message).filter(|message| !message.is_empty()))
    }
}
