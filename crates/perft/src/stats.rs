use bitply_core::Move;
use bitply_kernel::figure;

/// The classic breakdown of the last ply's moves, as the Chess Programming Wiki's tables have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats(pub(crate) [u128; 9]);

macro_rules! fields {
    ($($(#[$doc:meta])* $name:ident $INDEX:ident,)*) => {
        impl Stats {
            $($(#[$doc])*
            pub fn $name(&self) -> u128 {
                self.0[figure::$INDEX]
            })*

            /// Every figure, under the name of its method.
            pub fn fields(&self) -> impl Iterator<Item = (&'static str, u128)> + use<> {
                [$(stringify!($name)),*].into_iter().zip(self.0)
            }
        }
    };
}

fields! {
    /// All leaves.
    nodes NODES,
    /// Captures, en passant included.
    captures CAPTURES,
    /// Captures en passant.
    en_passants EN_PASSANTS,
    /// Castling moves.
    castles CASTLES,
    /// Promotions, each choice of piece counted.
    promotions PROMOTIONS,
    /// Checks, mates included.
    checks CHECKS,
    /// Checks by one piece that did not move, mates left out. A castling rook counts as moved.
    discovered_checks DISCOVERED_CHECKS,
    /// Checks by two pieces, mates left out.
    double_checks DOUBLE_CHECKS,
    /// Mates.
    checkmates CHECKMATES,
}

impl Stats {
    /// Adds the figures of a count that is too shallow to overflow.
    #[inline]
    pub(crate) fn include(&mut self, other: Stats) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, figure)| *sum += figure);
    }
}

/// What a count adds up: nodes alone, or [`Stats`]. Either is a row of figures, nodes first.
pub(crate) trait Figures: Copy + Default + Send + Sync {
    fn as_slice(&self) -> &[u128];
    fn as_mut_slice(&mut self) -> &mut [u128];

    /// The count at depth 0.
    fn one_node() -> Self {
        let mut one = Self::default();
        one.as_mut_slice()[figure::NODES] = 1;
        one
    }

    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add_times(other, 1)
    }

    #[inline]
    fn checked_add_times(mut self, other: Self, times: u64) -> Option<Self> {
        for (sum, figure) in self.as_mut_slice().iter_mut().zip(other.as_slice()) {
            *sum = sum.checked_add(figure.checked_mul(times.into())?)?;
        }
        Some(self)
    }

    /// With zeros for the figures that are not kept.
    fn widened(self) -> Stats {
        let mut stats = Stats::default();
        stats.0[..self.as_slice().len()].copy_from_slice(self.as_slice());
        stats
    }
}

impl Figures for u128 {
    fn as_slice(&self) -> &[u128] {
        std::slice::from_ref(self)
    }

    fn as_mut_slice(&mut self) -> &mut [u128] {
        std::slice::from_mut(self)
    }
}

impl Figures for Stats {
    fn as_slice(&self) -> &[u128] {
        &self.0
    }

    fn as_mut_slice(&mut self) -> &mut [u128] {
        &mut self.0
    }
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The nodes alone.
    Nodes,
    /// All of [`Stats`], which takes longer.
    Stats,
}

/// A finished count, whole and by first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(crate) kind: Kind,
    pub(crate) total: Stats,
    pub(crate) by_move: Vec<(Move, u128)>,
    /// Empty unless statistics were counted.
    pub(crate) stats_by_move: Vec<(Move, Stats)>,
}

impl Tally {
    /// The number of leaves.
    pub fn nodes(&self) -> u128 {
        self.total.nodes()
    }

    /// The breakdown, if it was counted.
    pub fn stats(&self) -> Option<Stats> {
        (self.kind == Kind::Stats).then_some(self.total)
    }

    /// The leaves below each first move, in the order of their UCI text. At depth 0 no move is
    /// made, so there are none.
    pub fn by_move(&self) -> &[(Move, u128)] {
        &self.by_move
    }

    /// The breakdown below each first move, in the same order, if it was counted.
    pub fn stats_by_move(&self) -> Option<&[(Move, Stats)]> {
        (self.kind == Kind::Stats).then_some(&self.stats_by_move)
    }
}
