//! A position, with as much of its past as repetition and AlphaZero's planes need.

use bitply_core::{Bitboard, Color, Move, PieceKind, Position};

/// The positions that AlphaZero sees, the present one included.
pub(crate) const REMEMBERED: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Snapshot {
    pub(crate) kinds: [Bitboard; 6],
    pub(crate) white: Bitboard,
    /// Whether it has stood at any other time so far, earlier or later.
    pub(crate) is_repeated: bool,
    /// None after a double push, since pgx then takes the position to be like no other.
    key: Option<u64>,
}

impl Snapshot {
    fn new(position: &Position, key: u64) -> Snapshot {
        Snapshot {
            kinds: PieceKind::STANDARD.map(|kind| position.by_kind(kind)),
            white: position.by_color(Color::White),
            is_repeated: false,
            key: position.skipped_square().is_none().then_some(key),
        }
    }
}

/// A game in progress.
#[derive(Clone)]
pub struct History {
    pub(crate) position: Position,
    /// The moves that were made since the start.
    pub(crate) plies: usize,
    /// How often the position has stood, counting now.
    pub(crate) occurrences: usize,
    /// Of every position since the last capture or pawn move.
    keys: Vec<u64>,
    /// Whether the first of those followed a double push.
    began_with_double_push: bool,
    /// By ply, modulo the length.
    snapshots: [Snapshot; REMEMBERED],
}

impl History {
    /// With no past.
    pub fn new(position: Position) -> History {
        let key = position.key();
        History {
            plies: 0,
            occurrences: 1,
            keys: vec![key],
            began_with_double_push: position.skipped_square().is_some(),
            snapshots: [Snapshot::new(&position, key); REMEMBERED],
            position,
        }
    }

    /// The game after some legal moves.
    pub fn replay(start: Position, moves: Vec<Move>) -> History {
        let mut history = History::new(start);
        moves.into_iter().for_each(|mv| history.push(mv));
        history
    }

    /// Makes a legal move.
    pub fn push(&mut self, mv: Move) {
        self.position.make(mv);
        self.plies += 1;
        if self.position.halfmove_clock() == 0 {
            self.keys.clear();
            self.began_with_double_push = self.position.skipped_square().is_some();
        }
        let key = self.position.key();
        self.keys.push(key);
        self.occurrences = self.keys.iter().filter(|&&other| other == key).count();
        self.snapshots[self.plies % REMEMBERED] = Snapshot::new(&self.position, key);
        let unseen = usize::from(self.began_with_double_push && self.keys[0] == key);
        if self.occurrences - unseen > 1 {
            let equals = self.snapshots.iter_mut().filter(|snapshot| snapshot.key == Some(key));
            equals.for_each(|snapshot| snapshot.is_repeated = true);
        }
    }

    /// The position so many plies ago, if the game had begun.
    pub(crate) fn snapshot(&self, age: usize) -> Option<&Snapshot> {
        self.plies.checked_sub(age).map(|ply| &self.snapshots[ply % REMEMBERED])
    }
}
