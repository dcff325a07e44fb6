//! Arguments that Python gives as text, and small results.

use bitply_core::{Bitboard, Color, PieceKind, Position, Ruleset, Square, Variant};
use bitply_game::Line;
use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString, PyTuple},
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

pub fn square(name: &str) -> PyResult<Square> {
    name.parse().map_err(|_| {
        errors::other("bad_argument", format!("{name:?} is not a square such as 'e4'"))
    })
}

/// Each name is made once, so a list of squares allocates no strings.
#[inline]
pub fn square_name<'py>(py: Python<'py>, square: Square) -> &'py Bound<'py, PyString> {
    static NAMES: PyOnceLock<[Py<PyString>; 64]> = PyOnceLock::new();
    let intern = |square: Square| PyString::intern(py, &square.to_string()).unbind();
    NAMES.get_or_init(py, || Square::ALL.map(intern))[square.index()].bind(py)
}

pub fn squares(py: Python<'_>, set: Bitboard) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, set.into_iter().map(|square| square_name(py, square)))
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
    let name = name.unwrap_or("chess");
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
