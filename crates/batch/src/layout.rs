//! How positions and moves become numbers. `docs/python.md` describes both layouts.

use bitply_core::{Color, Move, PieceKind, Position, Reason, Square};
use bitply_game::Line;

use crate::{Array, Error, alphazero, array::Column};

const PAIRS: usize = 64 * 64;
/// Each pair of squares, then 8 files by 3 directions by 3 pieces of underpromotion.
const ABSOLUTE_ACTIONS: usize = PAIRS + 8 * 3 * 3;

/// A way to number planes and moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Twelve planes, never turned round for Black.
    Absolute,
    /// That of pgx: 119 planes with history, from the mover's side.
    AlphaZero,
}

/// A move as its UCI text has it.
#[derive(Clone, Copy)]
pub struct Action {
    /// The side that moves.
    pub mover: Color,
    /// Where the piece starts.
    pub from: Square,
    /// In Chess960, castling has the rook's square here.
    pub to: Square,
    /// A queen is implied, and may be left out.
    pub promotion: Option<PieceKind>,
}

impl Action {
    #[inline]
    fn of(position: &Position, mv: Move) -> Action {
        let rook = position.is_chess960().then(|| mv.castling_rook()).flatten();
        let to = rook.map_or(mv.to(), |(from, _)| from);
        Action { mover: position.turn(), from: mv.from(), to, promotion: mv.promotion() }
    }

    #[inline]
    pub(crate) fn underpromotion(self) -> Option<PieceKind> {
        self.promotion.filter(|&kind| kind != PieceKind::QUEEN)
    }
}

impl Layout {
    /// The number of indices that moves can have.
    pub const fn actions(self) -> usize {
        match self {
            Layout::Absolute => ABSOLUTE_ACTIONS,
            Layout::AlphaZero => alphazero::ACTIONS,
        }
    }

    /// The index of a move that is no null move.
    #[inline]
    pub fn index(self, action: Action) -> usize {
        let Action { from, to, .. } = action;
        match (self, action.underpromotion()) {
            (Layout::AlphaZero, _) => alphazero::index(action),
            (Layout::Absolute, None) => from.index() * 64 + to.index(),
            (Layout::Absolute, Some(kind)) => {
                let direction = usize::from((to.column() + 1).saturating_sub(from.column()));
                PAIRS + (usize::from(from.column()) * 3 + direction) * 3 + kind.index() - 1
            }
        }
    }

    #[inline]
    pub(crate) fn index_of(self, position: &Position, mv: Move) -> usize {
        self.index(Action::of(position, mv))
    }

    /// The legal move with this index, if there is one.
    pub fn move_at(self, position: &Position, index: i64) -> Option<Move> {
        let index = usize::try_from(index).ok().filter(|&index| index < self.actions())?;
        let Action { from, to, promotion, .. } = match self {
            Layout::Absolute => absolute_action(position.turn(), index)?,
            Layout::AlphaZero => alphazero::action(position.turn(), index)?,
        };
        let found = match position.find_move(from, to, promotion) {
            Err(refusal) if refusal.reason() == Reason::PromotionRequired => {
                position.find_move(from, to, Some(PieceKind::QUEEN))
            }
            found => found,
        };
        // Castling is found by either of its spellings, but has only one index.
        found.ok().filter(|&mv| self.index_of(position, mv) == index)
    }

    /// A row of planes for each game.
    ///
    /// # Errors
    /// The memory is refused.
    pub fn planes(self, games: impl ExactSizeIterator<Item = Line>) -> Result<Array, Error> {
        let mut array = self.plane_column().array(games.len())?;
        array
            .parts(games.len())
            .flatten()
            .zip(games)
            .for_each(|(row, game)| self.write_planes(&game, row));
        Ok(array)
    }

    /// A row for each position, which is true at the indices of its legal moves.
    ///
    /// # Errors
    /// The memory is refused.
    pub fn masks(self, positions: &[Position]) -> Result<Array, Error> {
        let mut array = self.mask_column().array(positions.len())?;
        for (row, position) in array.parts(positions.len()).flatten().zip(positions) {
            self.write_mask(position, &position.legal_moves(), row);
        }
        Ok(array)
    }

    pub(crate) fn plane_column(self) -> Column {
        match self {
            Layout::Absolute => Column::new("u1", &[12, 8, 8]),
            Layout::AlphaZero => Column::new("f4", &[8, 8, alphazero::PLANES]),
        }
    }

    pub(crate) fn mask_column(self) -> Column {
        match self {
            Layout::Absolute => Column::new("b1", &[ABSOLUTE_ACTIONS]),
            Layout::AlphaZero => Column::new("b1", &[alphazero::ACTIONS]),
        }
    }

    #[inline]
    pub(crate) fn write_planes(self, game: &Line, row: &mut [u8]) {
        match self {
            Layout::Absolute => write_absolute_planes(game.position(), row),
            Layout::AlphaZero => alphazero::write_planes(game, bytemuck::cast_slice_mut(row)),
        }
    }

    #[inline]
    pub(crate) fn write_mask(self, position: &Position, moves: &[Move], row: &mut [u8]) {
        row.fill(0);
        moves.iter().for_each(|&mv| row[self.index_of(position, mv)] = 1);
    }
}

#[inline]
pub(crate) fn write_absolute_planes(position: &Position, row: &mut [u8]) {
    row.fill(0);
    for square in position.occupied() {
        if let Some(piece) = position.piece_at(square) {
            row[piece.index() * 64 + square.index()] = 1;
        }
    }
}

fn absolute_action(mover: Color, index: usize) -> Option<Action> {
    let Some(index) = index.checked_sub(PAIRS) else {
        let from = Square::from_index(index / 64)?;
        return Some(Action { mover, from, to: Square::from_index(index % 64)?, promotion: None });
    };
    let (row, forward) = if mover == Color::White { (6, 1) } else { (1, -1) };
    let from = Square::from_index(row * 8 + index / 9)?;
    let to = from.offset(forward, (index / 3 % 3) as i8 - 1)?;
    Some(Action { mover, from, to, promotion: Some(PieceKind::STANDARD[1 + index % 3]) })
}
