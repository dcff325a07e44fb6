//! The fast method for the variants.
//!
//! Their last ply is counted as sets of moves, with no list. A subtree in which the variant's rules
//! cannot come into play goes to the kernel instead, as standard chess. For example, five plies
//! from a Three-check position with `3+3` checks left hold no third check before the last ply.

use bitply_core::{Bitboard, Color, PieceKind, Position, Variant};
use bitply_kernel::Node;

use crate::{
    cache::{Cache, Key},
    tree::{Tree, fast::Fast, library::sum_children},
};

/// A shallower count takes less time than a look in the cache, or than packing a node for the kernel.
const LEAST_DEPTH: u32 = 2;

pub(crate) struct Variants<'a> {
    fast: Fast<'a>,
    serial_depth: u32,
}

impl<'a> Variants<'a> {
    pub(crate) fn new(fast: Fast<'a>, roots: &[Position]) -> Variants<'a> {
        let depths = roots.iter().map(|root| match root.variant() {
            // Drops can give a position hundreds of moves, and compulsory captures leave it few.
            Variant::Crazyhouse => 3,
            Variant::Antichess => 5,
            _ => Fast::SERIAL_DEPTH,
        });
        Variants { fast, serial_depth: depths.min().unwrap_or(Fast::SERIAL_DEPTH) }
    }

    /// The count of a position that is not for the kernel.
    fn count(&self, position: &mut Position, depth: u32) -> u64 {
        let Some(cache) = self.fast.cache.filter(|_| depth >= LEAST_DEPTH) else {
            return self.count_anew(position, depth);
        };
        let slot = cache.slot(key(cache, position, depth));
        if let Some(known) = cache.read(slot) {
            return known as u64;
        }
        let count = self.count_anew(position, depth);
        cache.write(slot, depth, count.into());
        count
    }

    fn count_anew(&self, position: &mut Position, depth: u32) -> u64 {
        // If even one ply from here is not standard chess, hardly any subtree will be.
        if depth <= LEAST_DEPTH || self.fast.cache.is_none() && !counts_as_chess(position, 1) {
            return count_leaves(position, depth);
        }
        let mut for_kernel = Vec::new();
        let mut total = 0;
        for mv in &position.legal_moves() {
            let undo = position.make(mv);
            if counts_as_chess(position, depth - 1) {
                for_kernel.push(Node::new(position));
            } else {
                total += self.count(position, depth - 1);
            }
            position.unmake(undo);
        }
        total + if for_kernel.is_empty() { 0 } else { self.fast.sum(&for_kernel, depth - 1) }
    }
}

impl Tree for Variants<'_> {
    type Node = Position;
    type Count = u128;

    fn serial_depth(&self) -> u32 {
        self.serial_depth
    }

    fn node(&self, position: &Position) -> Position {
        position.clone()
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        position.legal_moves().iter().map(|&mv| position.after(mv)).collect()
    }

    fn count_serially(&self, position: &Position, depth: u32) -> u128 {
        if counts_as_chess(position, depth) {
            return self.fast.count_serially(&Node::new(position), depth);
        }
        self.count(&mut position.clone(), depth).into()
    }

    fn recall(&self, position: &Position, depth: u32) -> Option<u128> {
        self.fast.cache.and_then(|cache| cache.get(key(cache, position, depth)))
    }

    fn remember(&self, position: &Position, depth: u32, count: u128) {
        if let Some(cache) = self.fast.cache {
            let key = key(cache, position, depth);
            cache.put(key, depth, count);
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

/// Perft to a depth of at least 1, with no cache.
fn count_leaves(position: &mut Position, depth: u32) -> u64 {
    match depth {
        1 => position.legal_move_count() as u64,
        2 => sum_children(position, |child| child.legal_move_count() as u64),
        _ => sum_children(position, |child| count_leaves(child, depth - 1)),
    }
}

/// Whether perft to this depth, of at least 1, surely gives the count of standard chess.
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
        _ => false,
    }
}
