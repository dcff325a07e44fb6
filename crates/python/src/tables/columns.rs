//! The columns of a table, and their values for one game.

use std::{iter, sync::Arc};

use arrow_array::{
    ArrayRef, Int64Array,
    builder::{Float64Builder, Int32Builder, ListBuilder, StringBuilder, UInt64Builder},
};
use bitply_core::{LONGEST_FEN, Move, Position};
use bitply_pgn::{Evaluation, Record, is_rating};

use crate::convert;

#[derive(Clone, PartialEq)]
pub enum Column {
    Game,
    Variant,
    Result,
    Plies,
    Moves,
    Ply,
    Key,
    Fen,
    San,
    Uci,
    Clock,
    Centipawns,
    Mate,
    Tag(String),
}

pub const OF_GAMES: [(&str, Column); 5] = [
    ("game", Column::Game),
    ("variant", Column::Variant),
    ("result", Column::Result),
    ("plies", Column::Plies),
    ("moves", Column::Moves),
];

pub const OF_MOVES: [(&str, Column); 11] = [
    ("game", Column::Game),
    ("ply", Column::Ply),
    ("key", Column::Key),
    ("fen", Column::Fen),
    ("san", Column::San),
    ("uci", Column::Uci),
    ("clock", Column::Clock),
    ("centipawns", Column::Centipawns),
    ("mate", Column::Mate),
    ("result", Column::Result),
    ("variant", Column::Variant),
];

/// One column of one batch, as it is filled.
pub enum Values {
    /// A thread does not know its games' numbers, so they come last.
    GameNumbers,
    Whole(Int32Builder),
    Keys(UInt64Builder),
    Seconds(Float64Builder),
    Texts(StringBuilder),
    Lists(ListBuilder<StringBuilder>),
}

impl Values {
    /// `games` has the number of each game, and how many rows it has.
    pub fn finish(self, games: &[(u64, usize)]) -> ArrayRef {
        match self {
            Values::GameNumbers => {
                let mut numbers = Vec::with_capacity(games.iter().map(|game| game.1).sum());
                games.iter().for_each(|&(number, rows)| {
                    numbers.extend(iter::repeat_n(number as i64, rows))
                });
                Arc::new(Int64Array::from(numbers))
            }
            Values::Whole(mut values) => Arc::new(values.finish()),
            Values::Keys(mut values) => Arc::new(values.finish()),
            Values::Seconds(mut values) => Arc::new(values.finish()),
            Values::Texts(mut values) => Arc::new(values.finish()),
            Values::Lists(mut values) => Arc::new(values.finish()),
        }
    }
}

impl Column {
    pub fn begin(&self) -> Values {
        match self {
            Column::Game => Values::GameNumbers,
            Column::Plies | Column::Ply | Column::Centipawns | Column::Mate => {
                Values::Whole(Int32Builder::new())
            }
            Column::Tag(name) if is_rating(name) => Values::Whole(Int32Builder::new()),
            Column::Key => Values::Keys(UInt64Builder::new()),
            Column::Clock => Values::Seconds(Float64Builder::new()),
            Column::Moves => Values::Lists(ListBuilder::new(StringBuilder::new())),
            _ => Values::Texts(StringBuilder::new()),
        }
    }

    /// About the most bytes that one of a game's rows takes here.
    pub fn width(&self, record: &Record) -> usize {
        match self {
            Column::Tag(name) => record.tag(name).map_or(0, str::len),
            Column::Fen => LONGEST_FEN,
            _ => 0,
        }
    }

    /// Adds a game's rows: one in a table of games, or one for each of `moves`, which begin its main line.
    pub fn add(&self, values: &mut Values, record: &Record, moves: &[Move], rows: usize) {
        let start = record.start();
        match (self, values) {
            (Column::Variant, Values::Texts(texts)) => {
                texts.append_value_n(record.variant().name(), rows)
            }
            (Column::Result, Values::Texts(texts)) => {
                texts.append_value_n(record.result().to_string(), rows)
            }
            (Column::Tag(name), Values::Texts(texts)) => match record.tag(name) {
                Some(value) => texts.append_value_n(value, rows),
                None => texts.append_nulls(rows),
            },
            (Column::Tag(name), Values::Whole(numbers)) => {
                let rating = record.tag(name).and_then(|rating| rating.trim().parse().ok());
                numbers.extend(iter::repeat_n(rating, rows));
            }
            (Column::Plies, Values::Whole(numbers)) => numbers.append_value(moves.len() as i32),
            (Column::Moves, Values::Lists(lists)) => {
                moves.iter().for_each(|&mv| lists.values().append_value(&*start.uci(mv)));
                lists.append(true);
            }
            (Column::Ply, Values::Whole(numbers)) => numbers.extend((0..rows as i32).map(Some)),
            (Column::Key, Values::Keys(keys)) => {
                let mut key = start.stable_key();
                let mut position = start.clone();
                for &mv in moves {
                    keys.append_value(key);
                    key = position.make_with_stable_key(mv, key);
                }
            }
            (Column::Fen, Values::Texts(texts)) => {
                replay(start, moves, |position, _| texts.append_value(convert::fen(position)));
            }
            (Column::San, Values::Texts(texts)) => {
                replay(start, moves, |position, mv| texts.append_value(&*position.san(mv)));
            }
            (Column::Uci, Values::Texts(texts)) => {
                moves.iter().for_each(|&mv| texts.append_value(&*start.uci(mv)));
            }
            (Column::Clock, Values::Seconds(seconds)) => {
                let clocks = record.main_line_clocks().into_iter().take(rows);
                seconds.extend(clocks.map(|left| left.map(|left| left.as_secs_f64())));
            }
            (Column::Centipawns | Column::Mate, Values::Whole(numbers)) => {
                let evaluations = record.main_line_evaluations().into_iter().skip(1).take(rows);
                numbers.extend(evaluations.map(|evaluation| match (self, evaluation?) {
                    (Column::Centipawns, Evaluation::Centipawns(number))
                    | (Column::Mate, Evaluation::Mate(number)) => Some(number),
                    _ => None,
                }));
            }
            // `game`, whose values come last.
            _ => {}
        }
    }
}

/// Visits each move with the position before it.
#[inline]
fn replay(start: &Position, moves: &[Move], mut visit: impl FnMut(&Position, Move)) {
    let mut position = start.clone();
    for &mv in moves {
        visit(&position, mv);
        position.make(mv);
    }
}
