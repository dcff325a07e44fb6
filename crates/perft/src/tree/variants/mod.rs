//! The fast method for the variants.
//!
//! A subtree in which the variant's rules cannot come into play goes to the kernel, as standard
//! chess. For example, five plies from a Three-check position with `3+3` checks left hold no third
//! check before the last ply. Other subtrees are walked here, and [`Leaves`] counts their last ply.

mod checks;
mod nodes;
mod stats;

use std::marker::PhantomData;

use bitply_core::{Bitboard, Color, PieceKind, Position, Variant};
use bitply_kernel::Node;

use crate::{
    cache::{Cache, Key},
    tree::{Tree, fast::Fast},
};

/// A shallower count takes less time than a look in the cache.
const LEAST_CACHED_DEPTH: u32 = 2;

/// What differs between counting nodes and counting statistics.
pub(crate) trait Leaves: crate::stats::Figures {
    /// Added to a depth, to keep the two kinds' keys apart.
    const KEY_TAG: u32;

    /// Whether the kernel counts the subtree, or at least its moves on the board.
    fn is_for_kernel(position: &Position, depth: u32) -> bool;
    fn by_kernel(fast: Fast, nodes: &[Node], depth: u32) -> Self;
    /// The leaves that the kernel leaves out of such a subtree.
    fn beyond_kernel(_: &Variants<Self>, _: &mut Position, _depth: u32) -> Self {
        Self::default()
    }

    /// The count, if the subtree is shallow enough to take at once. One of depth 1 always is.
    fn at_once(position: &mut Position, depth: u32) -> Option<Self>;

    fn add(&mut self, other: Self);
    fn get(cache: &Cache, key: Key, depth: u32) -> Option<Self>;
    fn put(self, cache: &Cache, key: Key, depth: u32);
}

pub(crate) struct Variants<'a, Count> {
    fast: Fast<'a>,
    serial_depth: u32,
    count: PhantomData<Count>,
}

impl<'a, Count: Leaves> Variants<'a, Count> {
    pub(crate) fn new(fast: Fast<'a>, roots: &[Position]) -> Self {
        let depths = roots.iter().map(|root| match root.variant() {
            // Drops can give a position hundreds of moves, and compulsory captures leave it few.
            Variant::Crazyhouse => 3,
            Variant::Antichess => 5,
            _ => Fast::SERIAL_DEPTH,
        });
        Variants {
            fast,
            serial_depth: depths.min().unwrap_or(Fast::SERIAL_DEPTH),
            count: PhantomData,
        }
    }

    /// The count, less that of any node that this adds to `for_kernel`.
    #[inline(always)]
    fn count(&self, position: &mut Position, depth: u32, for_kernel: &mut Vec<Node>) -> Count {
        if Count::is_for_kernel(position, depth) {
            for_kernel.push(Node::new(position));
            return Count::beyond_kernel(self, position, depth);
        }
        self.cached(position, depth, |position| self.count_anew(position, depth))
    }

    #[inline(always)]
    fn cached(
        &self,
        position: &mut Position,
        depth: u32,
        count: impl FnOnce(&mut Position) -> Count,
    ) -> Count {
        let cache = self.fast.cache.filter(|_| depth >= LEAST_CACHED_DEPTH);
        let entry = cache.map(|cache| (cache, key(cache, position, Count::KEY_TAG + depth)));
        entry.and_then(|(cache, key)| Count::get(cache, key, depth)).unwrap_or_else(|| {
            let count = count(position);
            if let Some((cache, key)) = entry {
                count.put(cache, key, depth);
            }
            count
        })
    }

    fn count_anew(&self, position: &mut Position, depth: u32) -> Count {
        if let Some(count) = Count::at_once(position, depth) {
            return count;
        }
        let mut for_kernel = Vec::new();
        let mut total = Count::default();
        for mv in &position.legal_moves() {
            let undo = position.make(mv);
            total.add(self.count(position, depth - 1, &mut for_kernel));
            position.unmake(undo);
        }
        self.with_kernel(total, &for_kernel, depth - 1)
    }

    fn with_kernel(&self, mut total: Count, nodes: &[Node], depth: u32) -> Count {
        if !nodes.is_empty() {
            total.add(Count::by_kernel(self.fast, nodes, depth));
        }
        total
    }
}

impl<Count: Leaves> Tree for Variants<'_, Count> {
    type Node = Position;
    type Count = Count;

    fn serial_depth(&self) -> u32 {
        self.serial_depth
    }

    fn node(&self, position: &Position) -> Position {
        position.clone()
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        position.legal_moves().iter().map(|&mv| position.after(mv)).collect()
    }

    fn count_serially(&self, position: &Position, depth: u32) -> Count {
        let mut for_kernel = Vec::new();
        let total = self.count(&mut position.clone(), depth, &mut for_kernel);
        self.with_kernel(total, &for_kernel, depth)
    }

    fn recall(&self, position: &Position, depth: u32) -> Option<Count> {
        let cache = self.fast.cache?;
        Count::get(cache, key(cache, position, Count::KEY_TAG + depth), depth)
    }

    fn remember(&self, position: &Position, depth: u32, count: Count) {
        if let Some(cache) = self.fast.cache {
            let key = key(cache, position, Count::KEY_TAG + depth);
            count.put(cache, key, depth);
            cache.grow_if_crowded(key);
        }
    }
}

/// A node holds neither the variant's state nor the turn, and some variants treat the sides differently.
fn key(cache: &Cache, position: &Position, depth: u32) -> Key {
    let counters = match position.variant() {
        Variant::Crazyhouse => pockets(position),
        _ => Color::ALL
            .into_iter()
            .fold(0, |word, color| word << 2 | u64::from(position.checks_left(color).unwrap_or(0))),
    };
    let variant_and_turn =
        (position.variant() as u64) << 1 | u64::from(position.turn() == Color::Black);
    // The tags of standard chess fit 32 bits, so no key of a variant is derived as one of those is.
    let tags = [1 << 32 | variant_and_turn, counters, position.promoted().bits()];
    tags.into_iter().fold(cache.key(&Node::new(position), depth), Key::derive)
}

/// Both pockets, with six bits for each count.
fn pockets(position: &Position) -> u64 {
    let mut word = 0;
    for color in Color::ALL {
        for kind in &PieceKind::STANDARD[..5] {
            word = word << 6 | u64::from(position.in_pocket(kind.of(color)));
        }
    }
    word
}

/// Whether perft to this depth, of at least 1, surely gives the count of the kernel.
fn counts_as_chess(position: &Position, depth: u32) -> bool {
    /// The squares within 0, 1 and 2 steps of the hill. All others are 3 steps away, even after castling.
    const NEAR_HILL: [u64; 3] =
        [0x0000_0018_1800_0000, 0x0000_3c3c_3c3c_0000, 0x007e_7e7e_7e7e_7e00];

    // The moves that each side makes before the last ply. A win on the last ply cuts no line short.
    let mut sides = [(position.turn(), depth / 2), (!position.turn(), (depth - 1) / 2)].into_iter();
    match position.variant() {
        Variant::Chess => true,
        // A piece that is captured on the first ply cannot be dropped before the third.
        Variant::Crazyhouse => depth <= 2 && pockets(position) == 0,
        Variant::ThreeCheck => sides.all(|(color, moves)| {
            position.checks_left(color).is_some_and(|left| u32::from(left) > moves)
        }),
        Variant::KingOfTheHill => sides.all(|(color, moves)| {
            let is_far = |&near| !Bitboard::from_bits(near).contains(position.king(color));
            NEAR_HILL.get(moves as usize).is_some_and(is_far)
        }),
        // The kernel knows the double push from the first rank, and needs no king. Once the horde
        // is captured it is White's turn, so the game's end takes no move away.
        Variant::Horde => !position.by_color(Color::White).is_empty(),
        _ => false,
    }
}
