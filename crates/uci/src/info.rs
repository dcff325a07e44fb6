//! An `info` line that has a score.

use bitply_core::{Move, Position};

/// For the side to move.
#[derive(Clone, Copy)]
pub enum Score {
    Centipawns(i64),
    /// In moves. It is 0 or less if the side to move is mated.
    Mate(i64),
}

impl Score {
    /// A greater key is a better score.
    pub(crate) fn key(self) -> (i8, i64) {
        match self {
            Score::Centipawns(centipawns) => (0, centipawns),
            Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, moves.saturating_neg()),
        }
    }
}

#[derive(Clone)]
pub struct Info {
    /// The line, up to its first illegal move.
    pub moves: Vec<Move>,
    pub score: Score,
    /// Whether the score is only a lower or an upper bound.
    pub is_bound: bool,
    /// From 1.
    pub rank: u64,
    pub depth: u64,
    pub selective_depth: Option<u64>,
    pub nodes: Option<u64>,
    pub nodes_per_second: Option<u64>,
    pub milliseconds: Option<u64>,
    /// The wins, draws and losses in a thousand games.
    pub wdl: Option<[u64; 3]>,
}

impl Info {
    pub(crate) fn read(line: &str, position: &Position) -> Option<Info> {
        let words = line.strip_prefix("info")?.split_whitespace();
        let words: Vec<_> = words.take_while(|&word| word != "string").collect();
        let after =
            |key: &'static str| words.iter().copied().skip_while(move |&word| word != key).skip(1);
        let number = |key| after(key).next()?.parse().ok();
        let score = |key| after(key).next()?.parse().ok();
        let wdl: Vec<_> = after("wdl").take(3).map_while(|word| word.parse().ok()).collect();
        Some(Info {
            score: score("mate").map(Score::Mate).or(score("cp").map(Score::Centipawns))?,
            moves: legal_start(position, after("pv")),
            is_bound: words.iter().any(|word| matches!(*word, "lowerbound" | "upperbound")),
            rank: number("multipv").unwrap_or(1).max(1),
            depth: number("depth").unwrap_or(0),
            selective_depth: number("seldepth"),
            nodes: number("nodes"),
            nodes_per_second: number("nps"),
            milliseconds: number("time"),
            wdl: wdl.try_into().ok(),
        })
    }
}

/// The moves before the first word that is no legal move.
pub(crate) fn legal_start<'a>(start: &Position, words: impl Iterator<Item = &'a str>) -> Vec<Move> {
    let mut position = start.clone();
    let play = |word| {
        let mv = position.parse_move(word).ok().filter(|mv| !mv.is_null())?;
        position.make(mv);
        Some(mv)
    };
    words.map_while(play).collect()
}
