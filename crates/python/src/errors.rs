//! Refusals as the exceptions of `bitply._errors`.

use std::{fmt::Display, io};

use bitply_core::MoveError;
use bitply_game::GameError;
use pyo3::{exceptions::PyOSError, prelude::*};

pub mod class {
    pyo3::import_exception!(bitply._errors, BitplyError);
    pyo3::import_exception!(bitply._errors, EngineError);
    pyo3::import_exception!(bitply._errors, FenError);
    pyo3::import_exception!(bitply._errors, MoveError);
    pyo3::import_exception!(bitply._errors, PerftError);
    pyo3::import_exception!(bitply._errors, PgnError);
}

pub fn other(code: &'static str, message: impl Display) -> PyErr {
    class::BitplyError::new_err((message.to_string(), code))
}

pub fn fen(error: bitply_core::FenError) -> PyErr {
    class::FenError::new_err((format!("bad FEN: {error}"), "bad_fen"))
}

pub fn refused(refusal: MoveError) -> PyErr {
    let [origin, culprit] =
        [refusal.origin(), refusal.culprit()].map(|square| square.map(|square| square.to_string()));
    class::MoveError::new_err((refusal.to_string(), refusal.reason().code(), origin, culprit))
}

pub fn game(refusal: GameError) -> PyErr {
    match refusal {
        GameError::Illegal(refusal) => refused(refusal),
        _ => class::MoveError::new_err((refusal.to_string(), refusal.code())),
    }
}

pub fn perft(error: bitply_perft::PerftError) -> PyErr {
    class::PerftError::new_err((error.to_string(), error.code()))
}

pub fn batch(error: bitply_batch::Error) -> PyErr {
    match error {
        bitply_batch::Error::IllegalAction { .. } => {
            class::MoveError::new_err((error.to_string(), error.code()))
        }
        _ => other(error.code(), error),
    }
}

/// The `OSError` that `open` would raise.
pub fn of_file(error: io::Error, path: &Bound<PyAny>) -> PyErr {
    PyOSError::new_err((error.raw_os_error(), error.to_string(), path.clone().unbind()))
}

/// A failure of the file stays the exception that it was.
pub fn pgn(py: Python, error: bitply_pgn::PgnError) -> PyErr {
    match error.io_error() {
        None => {
            let hint = if error.needs_pieces() {
                " (pass the letters for KQRBN, as in pieces=\"KDTLS\")"
            } else if error.needs_variant() {
                " (give read_pgn the rules of games with no Variant tag, as in variant=\"crazyhouse\")"
            } else {
                ""
            };
            let tags: Vec<_> =
                error.tags().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
            class::PgnError::new_err((
                format!("{error}{hint}"),
                error.code(),
                error.line(),
                error.game_number(),
                tags,
            ))
        }
        Some(failure) => match failure.get_ref().and_then(|inner| inner.downcast_ref::<PyErr>()) {
            Some(raised) => raised.clone_ref(py),
            None => io::Error::new(failure.kind(), error.to_string()).into(),
        },
    }
}
