//! Cutting a count into independent pieces.

use std::collections::BTreeMap;

use bitply_core::{Move, Position};

use crate::{Kind, PerftError, Stats, Tally, stats::Figures, tree::library::leaf_stats};

/// The most positions that one ply of splitting may visit, which bounds its memory.
const MOST_CHILDREN: usize = 250_000;
/// With at most 1,092 moves in a position, multiplicities then fit 64 bits.
const DEEPEST_SPLIT: u32 = 6;

/// A distinct position at some ply, and the number of move sequences that lead to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkUnit {
    position: Position,
    /// The index of a first move, and the sequences that start with it.
    paths: Vec<(usize, u64)>,
}

impl WorkUnit {
    /// The position. Its clocks are those of one of the sequences, and do not affect any count.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number of sequences that lead to it.
    pub fn multiplicity(&self) -> u64 {
        self.paths.iter().map(|&(_, sequences)| sequences).sum()
    }
}

/// The distinct positions after `ply` moves. A count to any greater depth is the sum of their own
/// counts times their multiplicities, so they can be shared out among machines.
///
/// The order is the same in every release: by the bytes of the FEN without its two clocks, with
/// castling rights as files. A split past ply 6, or one that visits more than 250,000 positions in
/// one ply, is refused.
///
/// ```
/// let units = bitply_perft::work_units(&bitply_core::Position::startpos(), 3)?;
/// assert_eq!(units.len(), 5362);
/// assert_eq!(units.iter().map(|unit| unit.multiplicity()).sum::<u64>(), 8902);
/// # Ok::<(), bitply_perft::PerftError>(())
/// ```
///
/// # Errors
/// The split is past those limits.
pub fn work_units(position: &Position, ply: u32) -> Result<Vec<WorkUnit>, PerftError> {
    match Split::up_to(position, ply) {
        split if split.ply == ply => Ok(split.units),
        split => Err(PerftError::SplitTooDeep(ply, split.ply)),
    }
}

/// What tells the positions of one variant apart for counting.
pub(crate) fn identity(position: &Position) -> String {
    let mut fen = position.fen().with_castling_files().to_string();
    fen.truncate(fen.rmatch_indices(' ').nth(1).map_or(fen.len(), |(clocks, _)| clocks));
    fen
}

pub(crate) struct Split {
    pub(crate) ply: u32,
    pub(crate) units: Vec<WorkUnit>,
    first_moves: Vec<Move>,
}

impl Split {
    /// Splits as deep as the limits allow, but no deeper than `ply`. Ply 1 is always allowed.
    pub(crate) fn up_to(root: &Position, ply: u32) -> Split {
        let mut first_moves = root.legal_moves().to_vec();
        first_moves.sort_by_key(|&mv| root.uci(mv));
        let units = vec![WorkUnit { position: root.clone(), paths: vec![(0, 1)] }];
        let mut split = Split { ply: 0, units, first_moves };
        let children = |split: &Split| {
            split.units.iter().map(|unit| unit.position.legal_move_count()).sum::<usize>()
        };
        while split.ply < ply.min(DEEPEST_SPLIT) && children(&split) <= MOST_CHILDREN {
            split.deepen();
        }
        split
    }

    fn deepen(&mut self) {
        let mut distinct = BTreeMap::new();
        for unit in &self.units {
            for mv in &unit.position.legal_moves() {
                let position = unit.position.after(mv);
                let child = distinct
                    .entry(identity(&position))
                    .or_insert(WorkUnit { position, paths: Vec::new() });
                let own_index =
                    (self.ply == 0).then(|| self.first_moves.iter().position(|&first| first == mv));
                for &(first, sequences) in &unit.paths {
                    let first = own_index.flatten().unwrap_or(first);
                    match child.paths.iter_mut().find(|path| path.0 == first) {
                        Some(path) => path.1 += sequences,
                        None => child.paths.push((first, sequences)),
                    }
                }
            }
        }
        self.units = distinct.into_values().collect();
        self.ply += 1;
    }

    /// Puts the units' counts together. Without a split, `depth` is at most 1.
    pub(crate) fn tally(
        &self,
        kind: Kind,
        depth: u32,
        counts: impl Iterator<Item = Stats>,
    ) -> Result<Tally, PerftError> {
        let first_moves = self.first_moves.iter().filter(|_| depth > 0);
        let mut by_move: Vec<_> = match self.ply {
            0 => first_moves
                .map(|&mv| (mv, leaf_stats(&self.units[0].position.after(mv), mv)))
                .collect(),
            _ => first_moves.map(|&mv| (mv, Stats::default())).collect(),
        };
        let mut total = Stats::default();
        for (unit, count) in self.units.iter().zip(counts) {
            total =
                total.checked_add_times(count, unit.multiplicity()).ok_or(PerftError::Overflow)?;
            for &(first, sequences) in unit.paths.iter().filter(|_| self.ply > 0) {
                let (_, sum) = &mut by_move[first];
                *sum = sum.checked_add_times(count, sequences).ok_or(PerftError::Overflow)?;
            }
        }
        Ok(Tally {
            kind,
            total,
            by_move: by_move.iter().map(|(mv, stats)| (*mv, stats.nodes())).collect(),
            stats_by_move: if kind == Kind::Stats { by_move } else { Vec::new() },
        })
    }
}
