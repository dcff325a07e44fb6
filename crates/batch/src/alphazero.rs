//! AlphaZero's planes and actions, numbered as pgx numbers them. Ranks count from the mover's side.

use bitply_core::{Bitboard, CastlingSide, Color, PieceKind, Square};
use bitply_game::Line;

use crate::Action;

/// The positions that AlphaZero sees, the present one included.
const REMEMBERED: usize = 8;
/// Each remembered position has the mover's six kinds, the opponent's, and two for repetition.
const PLANES_OF_POSITION: usize = 14;
/// Then come the colour, the plies played, four castling rights and the halfmove clock.
pub(crate) const PLANES: usize = REMEMBERED * PLANES_OF_POSITION + 7;
const PLY_SCALE: f32 = 512.0;
const CLOCK_SCALE: f32 = 100.0;

const UNDERPROMOTIONS: [PieceKind; 3] = [PieceKind::ROOK, PieceKind::BISHOP, PieceKind::KNIGHT];
const FIRST_SLIDE: usize = 9;
const FIRST_JUMP: usize = FIRST_SLIDE + 4 * 14;
const MOVES_OF_SQUARE: usize = FIRST_JUMP + 8;
pub(crate) const ACTIONS: usize = 64 * MOVES_OF_SQUARE;

/// The (rows, columns) of each move from a square: 9 underpromotions, 56 slides and 8 jumps.
const STEPS: [(i8, i8); MOVES_OF_SQUARE] = {
    const AXES: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    const JUMPS: [(i8, i8); 8] =
        [(-1, -2), (1, -2), (-2, -1), (2, -1), (-1, 2), (1, 2), (-2, 1), (2, 1)];
    let mut steps = [(0, 0); MOVES_OF_SQUARE];
    let mut index = 0;
    while index < MOVES_OF_SQUARE {
        steps[index] = match index {
            ..FIRST_SLIDE => (1, [0, 1, -1][index % 3]),
            FIRST_SLIDE..FIRST_JUMP => {
                // Along each axis, the distances run from -7 to 7 without 0.
                let (rows, columns) = AXES[(index - FIRST_SLIDE) / 14];
                let place = ((index - FIRST_SLIDE) % 14) as i8;
                let distance = if place < 7 { place - 7 } else { place - 6 };
                (rows * distance, columns * distance)
            }
            _ => JUMPS[index - FIRST_JUMP],
        };
        index += 1;
    }
    steps
};

/// The inverse of [`STEPS`] for all but underpromotions, by rows + 7 and columns + 7.
static STEP_NUMBERS: [[u8; 15]; 15] = {
    let mut numbers = [[0; 15]; 15];
    let mut index = FIRST_SLIDE;
    while index < MOVES_OF_SQUARE {
        numbers[(STEPS[index].0 + 7) as usize][(STEPS[index].1 + 7) as usize] = index as u8;
        index += 1;
    }
    numbers
};

/// From 0 on a side's own first rank. Applied twice, it gives the row back.
#[inline]
fn row_for(side: Color, row: usize) -> usize {
    if side == Color::White { row } else { 7 - row }
}

#[inline]
pub(crate) fn index(action: Action) -> usize {
    let [from_row, to_row] =
        [action.from, action.to].map(|square| row_for(action.mover, square.row().into()));
    let [from_column, to_column] =
        [action.from, action.to].map(|square| usize::from(square.column()));
    let piece = action
        .underpromotion()
        .and_then(|kind| UNDERPROMOTIONS.iter().position(|&listed| listed == kind));
    let step = match piece {
        Some(piece) => 3 * piece + (to_column + 9 - from_column) % 3,
        None => STEP_NUMBERS[to_row + 7 - from_row][to_column + 7 - from_column].into(),
    };
    (from_column * 8 + from_row) * MOVES_OF_SQUARE + step
}

pub(crate) fn action(mover: Color, index: usize) -> Option<Action> {
    let origin = index / MOVES_OF_SQUARE;
    let step = index % MOVES_OF_SQUARE;
    let from = Square::from_index(row_for(mover, origin % 8) * 8 + origin / 8)?;
    let (rows, columns) = STEPS[step];
    let to = from.offset(if mover == Color::White { rows } else { -rows }, columns)?;
    Some(Action { mover, from, to, promotion: UNDERPROMOTIONS.get(step / 3).copied() })
}

/// As `[row, column, plane]`, with the mover's eighth rank in row 0.
pub(crate) fn write_planes(game: &Line, planes: &mut [f32]) {
    let mover = game.position().turn();
    // By age: the mover's six kinds, and then the opponent's.
    let mut pieces = [[[Bitboard::EMPTY; 6]; 2]; REMEMBERED];
    let mut is_repeated = [false; REMEMBERED];
    let mut past = game.clone();
    for age in 0..REMEMBERED {
        pieces[age] = [mover, !mover]
            .map(|color| PieceKind::STANDARD.map(|kind| past.position().by_piece(kind.of(color))));
        // A position is repeated if it has stood at any other time so far, earlier or later.
        if let Some(distance) = repetition_distance(&past) {
            is_repeated[age] = true;
            if let Some(earlier) = is_repeated.get_mut(age + distance) {
                *earlier = true;
            }
        }
        if past.unmake().is_none() {
            break;
        }
    }

    let (squares, _) = planes.as_chunks_mut::<PLANES>();
    squares.fill(constant_planes(game, is_repeated));
    for (age, pieces) in pieces.iter().enumerate() {
        for (plane, &pieces) in pieces.as_flattened().iter().enumerate() {
            for square in pieces {
                let place =
                    (7 - row_for(mover, square.row().into())) * 8 + usize::from(square.column());
                squares[place][age * PLANES_OF_POSITION + plane] = 1.0;
            }
        }
    }
}

/// As [`Line::repetition_distance`], but pgx takes a position after a double push to be like no other.
fn repetition_distance(line: &Line) -> Option<usize> {
    line.repetition_distance().filter(|&distance| {
        if distance < line.plies().min(line.position().halfmove_clock() as usize) {
            return true;
        }
        let mut first = line.clone();
        (0..distance).for_each(|_| _ = first.unmake());
        first.position().skipped_square().is_none()
    })
}

/// The planes that are the same on every square.
fn constant_planes(game: &Line, is_repeated: [bool; REMEMBERED]) -> [f32; PLANES] {
    let position = game.position();
    let mover = position.turn();
    let mut planes = [0.0; PLANES];
    for (age, is_repeated) in is_repeated.into_iter().enumerate() {
        planes[age * PLANES_OF_POSITION + 12 + usize::from(is_repeated)] = 1.0;
    }
    let right = |color, side| f32::from(position.castling_rook(color, side).is_some());
    planes[REMEMBERED * PLANES_OF_POSITION..].copy_from_slice(&[
        mover.index() as f32,
        game.plies() as f32 / PLY_SCALE,
        right(mover, CastlingSide::QueenSide),
        right(mover, CastlingSide::KingSide),
        right(!mover, CastlingSide::QueenSide),
        right(!mover, CastlingSide::KingSide),
        position.halfmove_clock() as f32 / CLOCK_SCALE,
    ]);
    planes
}
