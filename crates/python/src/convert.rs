//! Arguments that Python gives as text, and small results.

use bitply_core::{Bitboard, Color, Square};
use pyo3::prelude::*;

use crate::errors;

/// The version that each pickle carries.
pub const PICKLE_VERSION: u32 = 1;

pub fn check_pickle(version: u32) -> PyResult<()> {
    match version {
        PICKLE_VERSION => Ok(()),
        _ => Err(errors::other(
            "bad_version",
            format!("the pickle has version {version}, but this release knows only version 1"),
        )),
    }
}

pub fn whole<T: TryFrom<i128>>(name: &str, number: impl Into<i128>) -> PyResult<T> {
    let number = number.into();
    number
        .try_into()
        .map_err(|_| errors::other("bad_argument", format!("{name} cannot be {number}")))
}

pub fn square(name: &str) -> PyResult<Square> {
    name.parse().map_err(|_| {
        errors::other("bad_argument", format!("{name:?} is not a square such as 'e4'"))
    })
}

pub fn squares(set: Bitboard) -> Vec<String> {
    set.into_iter().map(|square| square.to_string()).collect()
}

pub fn color(name: &str) -> PyResult<Color> {
    let found = Color::ALL.into_iter().find(|color| color.name() == name);
    found.ok_or_else(|| {
        errors::other("bad_argument", format!("{name:?} is neither 'white' nor 'black'"))
    })
}

/// A FEN, or a name such as `kiwipete`.
pub fn read_fen(text: &str, chess960: bool) -> PyResult<bitply_core::Position> {
    bitply_core::read_position(text, chess960).map_err(errors::fen)
}
