use core::{
    fmt,
    hash::{Hash, Hasher},
};

use crate::{PieceSet, Position, Standard};

/// A position whose equality and hash leave out the halfmove clock and the move number, so that
/// transpositions meet in a set or a map.
///
/// ```
/// use bitply_core::read_position;
///
/// let start = read_position("startpos", false)?;
/// let again = read_position("startpos moves Nf3 Nf6 Ng1 Ng8", false)?;
/// assert_ne!(start, again);
/// assert_eq!(start.ignoring_clocks(), again.ignoring_clocks());
/// # Ok::<(), bitply_core::FenError>(())
/// ```
pub struct IgnoringClocks<S = Standard>(Position<S>);

impl<S: PieceSet> Position<S> {
    /// A copy that compares and hashes without the clocks.
    #[inline]
    pub fn ignoring_clocks(&self) -> IgnoringClocks<S> {
        IgnoringClocks(self.clone())
    }
}

impl<S> IgnoringClocks<S> {
    /// The position, which still has its clocks.
    #[inline]
    pub fn position(&self) -> &Position<S> {
        &self.0
    }
}

// Written out because a derive would ask the same of `S`.
impl<S> Clone for IgnoringClocks<S> {
    fn clone(&self) -> IgnoringClocks<S> {
        IgnoringClocks(self.0.clone())
    }
}

impl<S: PieceSet> PartialEq for IgnoringClocks<S> {
    fn eq(&self, other: &IgnoringClocks<S>) -> bool {
        self.0.repeats(&other.0) && self.0.is_chess960() == other.0.is_chess960()
    }
}

impl<S: PieceSet> Eq for IgnoringClocks<S> {}

impl<S: PieceSet> Hash for IgnoringClocks<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.key());
    }
}

impl<S: PieceSet> fmt::Debug for IgnoringClocks<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IgnoringClocks").field(&self.0).finish()
    }
}
