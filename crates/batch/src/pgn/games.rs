//! Parsing text into what the rows need of each game.

use std::{collections::VecDeque, io::Read};

use bitply_core::{Move, Position, Variant};
use bitply_pgn::{Evaluation, GameResult, PgnError, Reader, Record};
use bitply_text::Input;

use super::{Field, chunks::Chunks};
use crate::{Error, Layout, workers::Workers};

/// Enough that threads seldom wait for each other, and few enough to bound the memory.
const CHUNKS_FOR_THREAD: usize = 8;
/// One thread stops for the caller after this many games, or rows.
const GAMES_IN_TURN: u64 = 256;
const ROWS_IN_TURN: usize = 1 << 16;

/// Chooses a game by a record that has only its tags.
pub type Filter<'a> = &'a (dyn Fn(&Record) -> bool + Sync);

/// What to read, and how.
#[allow(missing_docs)]
pub struct PgnOptions {
    /// Whether the input may keep a reader waiting, as a pipe does. Then only the calling thread
    /// reads it, since only that thread can be interrupted.
    pub may_block: bool,
    pub fields: Vec<Field>,
    pub layout: Layout,
    pub batch_size: usize,
    pub threads: Option<usize>,
    /// Whether the caller goes on after a bad game.
    pub skips_bad_games: bool,
    /// The index and the count: only games whose number leaves that remainder are read.
    pub shard: (u64, u64),
    pub pieces: Option<String>,
    pub strict: bool,
    pub lenient: bool,
}

impl PgnOptions {
    fn reader<R: Read>(&self, input: R, line: u64) -> Result<Reader<R>, PgnError> {
        let reader =
            Reader::new(input).strict(self.strict).lenient(self.lenient).starting_at_line(line);
        match &self.pieces {
            Some(letters) => reader.pieces(letters),
            None => Ok(reader),
        }
    }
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

/// The games of some text, numbered from its start.
#[derive(Default)]
struct Parsed {
    games: Vec<Result<Game, BadGame>>,
    /// Those that were not wanted included.
    count: u64,
    rows: usize,
    latin_1_line: Option<u64>,
}

impl Parsed {
    /// Returns false at the end of the text.
    fn read_one(
        &mut self,
        reader: &mut Reader<impl Read>,
        options: &PgnOptions,
        is_wanted: Filter,
    ) -> bool {
        let (index, count) = options.shard;
        // With several shards the text is read in one piece, so the reader knows each game's number.
        let is_ours = reader.game_number() % count == index;
        let Some(outcome) = reader.next_if(&mut |tags| is_ours && is_wanted(tags)) else {
            return false;
        };
        let number = self.count;
        let line = reader.game_line();
        let game = match outcome.transpose() {
            Some(Ok(record)) => Some(Game::new(&record, number, options).map_err(|cause| {
                BadGame { number, line, cause, tags: owned(record.distinct_tags()) }
            })),
            Some(Err(error)) if is_ours || error.io_error().is_some() => Some(Err(BadGame {
                number,
                line: error.line().unwrap_or(line),
                tags: owned(error.tags()),
                cause: Cause::Unreadable(error),
            })),
            _ => None,
        };
        self.rows += game.iter().flatten().map(|game| game.moves.len()).sum::<usize>();
        self.games
            .extend(game.filter(|game| !game.as_ref().is_ok_and(|game| game.moves.is_empty())));
        self.count += 1;
        self.latin_1_line = reader.latin_1_line();
        true
    }
}

impl Game {
    fn new(record: &Record, number: u64, options: &PgnOptions) -> Result<Game, Cause> {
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
            number,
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

pub(super) struct Games {
    pub(super) options: PgnOptions,
    pub(super) latin_1_line: Option<u64>,
    /// The text is cut for the threads for as long as it can be, and then read in one piece.
    chunks: Option<Chunks>,
    rest: Option<Box<Reader<Input>>>,
    count: u64,
}

impl Games {
    pub(super) fn new(
        input: Input,
        options: PgnOptions,
        is_parallel: bool,
    ) -> Result<Games, Error> {
        options.reader(std::io::empty(), 1).map_err(|error| Error::Argument(error.to_string()))?;
        let mut games = Games { options, latin_1_line: None, chunks: None, rest: None, count: 0 };
        match is_parallel {
            true => games.chunks = Some(Chunks::new(input)),
            false => games.read_in_one_piece((input, 1)),
        }
        Ok(games)
    }

    /// Returns false if the text had ended already.
    pub(super) fn parse_some(
        &mut self,
        workers: &Workers,
        is_wanted: Filter,
        out: &mut VecDeque<Result<Game, BadGame>>,
    ) -> bool {
        let options = &self.options;
        let parts = if let Some(chunks) = &mut self.chunks {
            let mut chunks = chunks.take(CHUNKS_FOR_THREAD * workers.threads());
            let read_here: Vec<_> =
                if options.may_block { chunks.by_ref().collect() } else { Vec::new() };
            workers.map(read_here.into_iter().chain(chunks), |chunk| {
                let mut reader = options
                    .reader(&chunk.text[..], chunk.first_line)
                    .expect("the options were checked");
                let mut parsed = Parsed::default();
                while parsed.read_one(&mut reader, options, is_wanted) {}
                parsed
            })
        } else if let Some(mut reader) = self.rest.take() {
            let mut parsed = Parsed::default();
            while parsed.read_one(&mut reader, options, is_wanted) {
                if parsed.count == GAMES_IN_TURN || parsed.rows >= ROWS_IN_TURN {
                    self.rest = Some(reader);
                    break;
                }
            }
            vec![parsed]
        } else {
            return false;
        };
        parts.into_iter().for_each(|parsed| self.append(parsed, out));
        if let Some(chunks) = self.chunks.take_if(|chunks| chunks.is_stuck()) {
            self.read_in_one_piece(chunks.into_rest());
        }
        true
    }

    fn read_in_one_piece(&mut self, (input, line): (Input, u64)) {
        self.rest =
            Some(Box::new(self.options.reader(input, line).expect("the options were checked")));
    }

    fn append(&mut self, parsed: Parsed, out: &mut VecDeque<Result<Game, BadGame>>) {
        let earlier = self.count;
        out.extend(parsed.games.into_iter().map(|game| match game {
            Ok(game) => Ok(Game { number: earlier + game.number, ..game }),
            Err(bad) => Err(BadGame { number: earlier + bad.number, ..bad }),
        }));
        self.count += parsed.count;
        self.latin_1_line = self.latin_1_line.or(parsed.latin_1_line);
    }
}
