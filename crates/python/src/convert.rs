//! Arguments that Python gives as text, and small results.

use std::fmt::Write;

use arrayvec::ArrayString;
use bitply_core::{Bitboard, Color, LONGEST_FEN, PieceKind, Position, Ruleset, Square, Variant};
use bitply_game::Line;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBool, PyInt, PyString, PyTuple},
};

use crate::errors;

/// The version that each pickle carries.
pub const PICKLE_VERSION: u32 = 1;
/// The same, for a position or a setup with its variant's name after it, or for a drop.
pub const VARIANT_PICKLE_VERSION: u32 = 2;

/// The arguments of `_restore` for a position or a setup, given its state for a version.
pub fn pickled<'py, State: IntoPyObject<'py>>(
    py: Python<'py>,
    variant: Variant,
    state: impl FnOnce(u32) -> State,
) -> PyResult<Bound<'py, PyTuple>> {
    match variant {
        Variant::Chess => (state(PICKLE_VERSION),).into_pyobject(py),
        _ => (state(VARIANT_PICKLE_VERSION), variant.name()).into_pyobject(py),
    }
}

pub fn check_pickle(version: u32) -> PyResult<()> {
    match version {
        PICKLE_VERSION | VARIANT_PICKLE_VERSION => Ok(()),
        _ => Err(errors::other(
            "bad_version",
            format!(
                "the pickle has version {version}, but this release knows only versions 1 and 2"
            ),
        )),
    }
}

pub fn whole<T: TryFrom<i128>>(name: &str, number: impl Into<i128>) -> PyResult<T> {
    let number = number.into();
    number
        .try_into()
        .map_err(|_| errors::other("bad_argument", format!("{name} cannot be {number}")))
}

/// A square as an argument: its name, or its number from 0 for a1 to 63 for h8.
pub struct SquareArgument(pub Square);

impl FromPyObject<'_, '_> for SquareArgument {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<PyAny>) -> PyResult<SquareArgument> {
        let name = value.cast_exact::<PyString>().or_else(|_| value.cast::<PyString>());
        match name {
            Ok(name) => square(name.to_str()?),
            Err(_) => numbered_square(&value),
        }
        .map(SquareArgument)
    }
}

fn numbered_square(value: &Bound<PyAny>) -> PyResult<Square> {
    let found = value.extract().ok().and_then(Square::from_index);
    found.filter(|_| !value.is_instance_of::<PyBool>()).ok_or_else(|| {
        let message = format!("{value:?} is not a square such as 'e4', or a number from 0 to 63");
        match value.is_instance_of::<PyInt>() {
            true => errors::other("bad_argument", message),
            false => PyTypeError::new_err(message),
        }
    })
}

/// An integer with a bit for each square, or some squares.
pub fn bitboard(value: &Bound<PyAny>) -> PyResult<Bitboard> {
    match value.try_iter() {
        Ok(squares) => squares.map(|square| Ok(square?.extract::<SquareArgument>()?.0)).collect(),
        Err(_) => Ok(Bitboard::from_bits(whole("a bitboard", value.extract::<i128>()?)?)),
    }
}

/// A FEN, with no allocation on the way.
#[inline]
pub fn fen(position: &Position) -> ArrayString<LONGEST_FEN> {
    let mut text = ArrayString::new();
    // No FEN is longer.
    let _ = write!(text, "{}", position.fen());
    text
}

#[inline]
pub fn square(name: &str) -> PyResult<Square> {
    name.parse().map_err(|_| {
        errors::other("bad_argument", format!("{name:?} is not a square such as 'e4'"))
    })
}

#[inline]
pub fn kind(name: &str) -> PyResult<PieceKind> {
    Ok(match name {
        "pawn" => PieceKind::PAWN,
        "knight" => PieceKind::KNIGHT,
        "bishop" => PieceKind::BISHOP,
        "rook" => PieceKind::ROOK,
        "queen" => PieceKind::QUEEN,
        "king" => PieceKind::KING,
        _ => {
            return Err(errors::other(
                "bad_argument",
                format!("{name:?} is not a kind such as 'knight'"),
            ));
        }
    })
}

#[inline]
pub fn color(name: &str) -> PyResult<Color> {
    let found = Color::ALL.into_iter().find(|color| color.name() == name);
    found.ok_or_else(|| {
        errors::other("bad_argument", format!("{name:?} is neither 'white' nor 'black'"))
    })
}

/// A variant's name, or `None` for standard chess.
pub fn variant(name: Option<&str>) -> PyResult<Variant> {
    let Some(name) = name else { return Ok(Variant::Chess) };
    name.parse().map_err(|cause| {
        errors::other("bad_argument", format!("unknown variant {name:?}: {cause}"))
    })
}

/// Refuses a variant on behalf of what holds only standard chess, such as `a Polyglot book`.
pub fn only_chess(what: &str, position: &Position) -> PyResult<()> {
    match position.variant() {
        Variant::Chess => Ok(()),
        other => Err(errors::other(
            "unsupported_variant",
            format!("{what} holds only standard chess, not {}", other.title()),
        )),
    }
}

pub fn ruleset(chess960: bool, name: Option<&str>) -> PyResult<Ruleset> {
    Ok(Ruleset::new(variant(name)?, chess960))
}

/// A FEN or a name such as `kiwipete`, perhaps with moves.
#[inline]
pub fn read_line(text: &str, ruleset: Ruleset) -> PyResult<Line> {
    Line::read(text, ruleset).map_err(errors::fen)
}

/// What follows the FEN in a `repr`.
pub fn keywords(ruleset: Ruleset) -> String {
    let variant = ruleset.variant();
    let variant =
        if variant == Variant::Chess { String::new() } else { format!(", variant='{variant}'") };
    format!("{}{variant}", if ruleset.is_chess960() { ", chess960=True" } else { "" })
}
