//! What a row can hold.

use bitply_core::{Color, Position};
use bitply_game::Line;
use bitply_pgn::{Evaluation, GameResult};

use super::{PgnOptions, games::Game};
use crate::{
    Layout,
    array::{Column, Rows},
    layout::write_absolute_planes,
};

/// One array of a batch. `docs/python.md` describes each.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Field {
    Planes,
    Move,
    Mask,
    Result,
    Ratings,
    Clocks,
    Evaluation,
    Ply,
    Game,
    Packed,
}

impl Field {
    /// Each under its key in a batch.
    pub const ALL: [(&str, Field); 10] = [
        ("planes", Field::Planes),
        ("move", Field::Move),
        ("mask", Field::Mask),
        ("result", Field::Result),
        ("ratings", Field::Ratings),
        ("clocks", Field::Clocks),
        ("evaluation", Field::Evaluation),
        ("ply", Field::Ply),
        ("game", Field::Game),
        ("packed", Field::Packed),
    ];

    pub(super) fn column(self, layout: Layout) -> Column {
        match self {
            Field::Planes => layout.plane_column(),
            Field::Mask => layout.mask_column(),
            Field::Move | Field::Game => Column::new("i8", &[]),
            Field::Result => Column::new("f4", &[]),
            Field::Ratings => Column::new("i4", &[2]),
            Field::Clocks | Field::Evaluation => Column::new("f4", &[2]),
            Field::Ply => Column::new("i4", &[]),
            Field::Packed => Column::new("u1", &[32]),
        }
    }

    #[inline]
    fn write(
        self,
        layout: Layout,
        game: &Game,
        ply: usize,
        position: &Position,
        line: Option<&Line>,
        row: &mut [u8],
    ) {
        let mover = position.turn();
        match self {
            Field::Planes => match line {
                Some(line) => layout.write_planes(line, row),
                None => write_absolute_planes(position, row),
            },
            Field::Move => put(row, layout.index_of(position, game.moves[ply]) as i64),
            Field::Mask => layout.write_mask(position, &position.legal_moves(), row),
            Field::Result => put(row, score(game.result, mover)),
            Field::Ratings => put(row, [mover, !mover].map(|side| game.ratings[side.index()])),
            Field::Clocks => put(
                row,
                [game.clocks[ply], ply.checked_sub(1).map_or(f32::NAN, |last| game.clocks[last])],
            ),
            Field::Evaluation => put(row, for_side(game.evaluations[ply], mover)),
            Field::Ply => put(row, ply as i32),
            Field::Game => put(row, game.number),
            Field::Packed => put(row, position.pack().expect("that was checked in parsing")),
        }
    }
}

#[inline]
fn put(row: &mut [u8], value: impl bytemuck::Pod) {
    row.copy_from_slice(bytemuck::bytes_of(&value));
}

fn score(result: GameResult, side: Color) -> f32 {
    match result {
        GameResult::Won(winner) if winner == side => 1.0,
        GameResult::Won(_) => -1.0,
        GameResult::Drawn => 0.0,
        GameResult::Unknown => f32::NAN,
    }
}

/// The centipawns and the moves to mate, of which at most one is a number.
fn for_side(evaluation: Option<Evaluation>, side: Color) -> [f32; 2] {
    let signed = |score: i32| if side == Color::White { score as f32 } else { 0.0 - score as f32 };
    match evaluation {
        Some(Evaluation::Centipawns(score)) => [signed(score), f32::NAN],
        Some(Evaluation::Mate(moves)) => [f32::NAN, signed(moves)],
        _ => [f32::NAN; 2],
    }
}

/// Fills the rows of each field, beginning at a ply of the first game.
pub(super) fn write_rows(
    options: &PgnOptions,
    games: &[Game],
    mut first_ply: usize,
    columns: &mut [Rows],
) {
    for game in games {
        let mut position = game.start.clone();
        // Only AlphaZero's planes look at the past.
        let mut line = (options.layout == Layout::AlphaZero).then(|| Line::new(position.clone()));
        for (ply, &mv) in game.moves.iter().enumerate() {
            if ply >= first_ply {
                for (field, rows) in options.fields.iter().zip(&mut *columns) {
                    let Some(row) = rows.next() else { return };
                    field.write(options.layout, game, ply, &position, line.as_ref(), row);
                }
            }
            position.make(mv);
            line.iter_mut().for_each(|line| line.make(mv));
        }
        first_ply = 0;
    }
}
