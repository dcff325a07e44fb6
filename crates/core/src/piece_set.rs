use crate::{PieceDef, PieceKind, Position, geometry};

/// The pieces of a game: the standard six, and any others that the set lists.
///
/// A set with extra pieces runs on the plain generator. [`Standard`] pays nothing for them.
///
/// ```
/// use bitply_core::{Movement, PieceDef, PieceSet, Position};
///
/// const ARCHBISHOP: PieceDef =
///     PieceDef::new('A', "archbishop", &[Movement::ride(1, 1), Movement::leap(1, 2)]);
///
/// struct WithArchbishop;
///
/// impl PieceSet for WithArchbishop {
///     const EXTRA: &[PieceDef] = &[ARCHBISHOP];
/// }
///
/// let mut position: Position<WithArchbishop> = "7k/8/8/8/4A3/8/8/K7 w".parse()?;
/// let check = position.parse_move("Ag6")?;
/// assert_eq!(position.san(check), "Ag6+");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait PieceSet: 'static {
    /// The pieces beyond the standard six. A letter used twice is a compile error.
    const EXTRA: &[PieceDef];

    /// What a pawn may become: one or more pieces of the set, neither pawn nor king. Where a
    /// move names none and one is chosen for it, that is the first.
    const PROMOTIONS: &[PieceKind] =
        &[PieceKind::QUEEN, PieceKind::ROOK, PieceKind::BISHOP, PieceKind::KNIGHT];

    /// The definition of a kind, if the set has it. There is no need to override this.
    fn definition(kind: PieceKind) -> Option<&'static PieceDef> {
        geometry::STANDARD.iter().chain(Self::EXTRA).find(|definition| definition.kind() == kind)
    }

    /// Only [`Standard`] has variants. Through this, their code is compiled once, and not for each set.
    #[doc(hidden)]
    #[inline(always)]
    fn as_standard(_: &Position<Self>) -> Option<&Position>
    where
        Self: Sized,
    {
        None
    }

    #[doc(hidden)]
    #[inline(always)]
    fn as_standard_mut(_: &mut Position<Self>) -> Option<&mut Position>
    where
        Self: Sized,
    {
        None
    }
}

/// The pieces of ordinary chess and Chess960. This is the default wherever a set is a parameter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Standard;

impl PieceSet for Standard {
    const EXTRA: &[PieceDef] = &[];

    #[inline(always)]
    fn as_standard(position: &Position) -> Option<&Position> {
        Some(position)
    }

    #[inline(always)]
    fn as_standard_mut(position: &mut Position) -> Option<&mut Position> {
        Some(position)
    }
}

/// Evaluated at compile time wherever a position is built.
pub(crate) const fn assert_well_formed<S: PieceSet>() {
    let mut kinds = (1_u32 << PieceKind::STANDARD.len()) - 1;
    let mut index = 0;
    while index < S::EXTRA.len() {
        let kind = 1 << S::EXTRA[index].kind().index();
        assert!(kinds & kind == 0, "two pieces of the set have the same letter");
        kinds |= kind;
        index += 1;
    }

    assert!(!S::PROMOTIONS.is_empty(), "a pawn needs something to promote to");
    kinds &= !(1 << PieceKind::PAWN.index() | 1 << PieceKind::KING.index());
    index = 0;
    while index < S::PROMOTIONS.len() {
        let kind = 1 << S::PROMOTIONS[index].index();
        assert!(
            kinds & kind != 0,
            "a promotion is repeated, is a pawn or king, or is not in the set"
        );
        kinds &= !kind;
        index += 1;
    }
}
