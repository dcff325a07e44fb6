//! Parsing text into what the rows need of each game.

use bitply_core::{Move, Position, Variant};
use bitply_pgn::{
    Evaluation, GameResult, PgnError, Record,
    parallel::{self, Work},
};

use super::Field;
use crate::Layout;

/// Chooses a game by a record that has only its tags.
pub type Filter<'a> = &'a (dyn Fn(&Record) -> bool + Sync);

/// What rows to make, and how.
#[allow(missing_docs)]
pub struct PgnOptions {
    pub fields: Vec<Field>,
    pub layout: Layout,
    pub batch_size: usize,
    pub threads: Option<usize>,
    /// Whether the caller goes on after a bad game.
    pub skips_bad_games: bool,
}

pub(super) struct Game {
    /// From 0, among all the games of the file.
    pub(super) number: u64,
    pub(super) start: Position,
    pub(super) moves: Vec<Move>,
    pub(super) result: GameResult,
    pub(super) ratings: [i32; 2],
    /// The seconds after each move, if they are wanted.
    pub(super) clocks: Vec<f32>,
    /// Of the position before each move, if they are wanted.
    pub(super) evaluations: Vec<Option<Evaluation>>,
}

/// A game that gives no rows.
pub struct BadGame {
    /// From 0, among all the games of the file.
    pub number: u64,
    /// Where the fault is, or else where the game starts.
    pub line: u64,
    /// What is wrong.
    pub cause: Cause,
    /// As far as they were read.
    pub tags: Vec<(String, String)>,
}

/// Why a game gives no rows.
pub enum Cause {
    /// The reader refused it.
    Unreadable(PgnError),
    /// It is good PGN that no row can hold, for the reason with this code and these words.
    Unfit(&'static str, &'static str),
}

impl BadGame {
    pub(super) fn is_read_failure(&self) -> bool {
        matches!(&self.cause, Cause::Unreadable(error) if error.io_error().is_some())
    }
}

impl Game {
    fn new(record: &Record, options: &PgnOptions) -> Result<Game, Cause> {
        if record.variant() != Variant::Chess {
            let words =
                "the game is of a variant, and bitply.batch holds only standard chess and Chess960";
            return Err(Cause::Unfit("unsupported_variant", words));
        }
        let wants = |field| options.fields.contains(&field);
        let mut moves = Vec::with_capacity(record.elements().size_hint().0);
        moves.extend(record.main_line());
        if moves.iter().any(|mv| mv.is_null()) {
            return Err(Cause::Unfit(
                "bad_notation",
                "the main line has a null move, which has no index",
            ));
        }
        if wants(Field::Packed) && !can_pack_all(record.start().clone(), &moves) {
            return Err(Cause::Unfit(
                "too_large",
                "a position has too many pieces, or too high a clock, to be packed",
            ));
        }
        let rating =
            |tag| record.tag(tag).and_then(|rating| rating.trim().parse().ok()).unwrap_or(0);
        let clocks = if wants(Field::Clocks) { record.main_line_clocks() } else { Vec::new() };
        Ok(Game {
            number: 0,
            start: record.start().clone(),
            moves,
            result: record.result(),
            ratings: if wants(Field::Ratings) {
                ["WhiteElo", "BlackElo"].map(rating)
            } else {
                [0; 2]
            },
            clocks: clocks
                .into_iter()
                .map(|clock| clock.map_or(f32::NAN, |left| left.as_secs_f32()))
                .collect(),
            evaluations: match wants(Field::Evaluation) {
                true => record.main_line_evaluations(),
                false => Vec::new(),
            },
        })
    }
}

fn owned<'a>(tags: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<(String, String)> {
    tags.map(|(name, value)| (name.into(), value.into())).collect()
}

fn can_pack_all(mut position: Position, moves: &[Move]) -> bool {
    moves.iter().all(|&mv| {
        let fits = position.pack().is_ok();
        position.make(mv);
        fits
    })
}

/// Makes a [`Game`] of each record.
pub(super) struct Parsing<'a> {
    pub(super) options: &'a PgnOptions,
    pub(super) is_wanted: Filter<'a>,
}

type Unfit = (Cause, Vec<(String, String)>);

impl Work for Parsing<'_> {
    type Shared = ();
    type Kept = Result<Game, Unfit>;

    fn begin(&self) {}

    fn is_wanted(&self, tags: &Record) -> bool {
        (self.is_wanted)(tags)
    }

    fn take(&self, record: &Record, (): &mut ()) -> Result<Game, Unfit> {
        Game::new(record, self.options).map_err(|cause| (cause, owned(record.distinct_tags())))
    }
}

pub(super) fn numbered(game: parallel::Game<Result<Game, Unfit>>) -> Result<Game, BadGame> {
    let parallel::Game { number, line, kept, .. } = game;
    match kept {
        Ok(Ok(game)) => Ok(Game { number, ..game }),
        Ok(Err((cause, tags))) => Err(BadGame { number, line, cause, tags }),
        Err(error) => Err(BadGame {
            number,
            line: error.line().unwrap_or(line),
            tags: owned(error.tags()),
            cause: Cause::Unreadable(error),
        }),
    }
}
