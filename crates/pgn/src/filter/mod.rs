//! Choosing games by their tags, or by what their main lines reach.

mod board;
mod tag;

use std::panic::RefUnwindSafe;

use bitply_text::excerpt;
use board::{Material, Target};
use tag::TagTest;

use crate::{PgnError, Record, error::Fault};

/// Tests that a game must all pass. A [`Reader`](crate::Reader::matching) skips the other games.
///
/// ```
/// use bitply_pgn::{Filter, Reader};
///
/// let filter = Filter::new().tag("WhiteElo>=2500")?.position("startpos moves e4")?;
/// let text = "[WhiteElo \"900\"] 1. e4 * [WhiteElo \"2700\"] 1. e4 c5 *";
/// assert_eq!(Reader::new(text.as_bytes()).matching(filter).count(), 1);
/// # Ok::<(), bitply_pgn::PgnError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Filter {
    tags: Vec<TagTest>,
    positions: Vec<Target>,
    materials: Vec<Material>,
}

fn refusal(text: &str) -> impl FnOnce(String) -> PgnError {
    move |cause| Fault::Filter(excerpt(text), cause).unplaced()
}

impl Filter {
    /// A filter that every game passes.
    pub fn new() -> Filter {
        Filter::default()
    }

    /// Adds a test of a tag, such as `WhiteElo>=2500`, `White=Ann` or `Event~Blitz`.
    ///
    /// The operators are `=`, `!=`, `<`, `<=`, `>`, `>=`, and `~` for "contains". Numbers and dates
    /// compare by value. A game that lacks the tag does not pass.
    ///
    /// # Errors
    /// The text is no such test.
    pub fn tag(mut self, test: &str) -> Result<Filter, PgnError> {
        self.tags.push(TagTest::read(test).map_err(refusal(test))?);
        Ok(self)
    }

    /// Adds a position that the main line must reach, whatever the clocks. It is read as by
    /// [`read_position`](bitply_core::read_position). A FEN that ends before its castling field
    /// matches any castling rights, and one with only a board matches either side to move.
    ///
    /// # Errors
    /// The text is no position of any variant.
    pub fn position(mut self, fen: &str) -> Result<Filter, PgnError> {
        self.positions.push(Target::read(fen).map_err(refusal(fen))?);
        Ok(self)
    }

    /// Adds the pieces that the main line must reach, such as `KRPvKR`. Either colour may have
    /// the first set.
    ///
    /// # Errors
    /// The text is not two sets of pieces with a `v` between them.
    pub fn material(mut self, pieces: &str) -> Result<Filter, PgnError> {
        self.materials.push(Material::read(pieces).map_err(refusal(pieces))?);
        Ok(self)
    }

    /// Whether every game passes.
    pub(crate) fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.positions.is_empty() && self.materials.is_empty()
    }
}

/// A reader holds its filter behind this trait. So a program that sets none, such as the npm package,
/// links none of the filters' code.
pub(crate) trait Test: Send + Sync + RefUnwindSafe {
    fn passes_tags(&self, record: &Record) -> bool;
    fn passes_moves(&self, record: &Record) -> bool;
}

impl Test for Filter {
    fn passes_tags(&self, record: &Record) -> bool {
        self.tags.iter().all(|test| test.passes(record))
    }

    fn passes_moves(&self, record: &Record) -> bool {
        self.materials.iter().all(|material| material.is_reached(record))
            && self.positions.iter().all(|target| target.is_reached(record))
    }
}
