//! Reading one file on many threads, with the results of reading it on one.
//!
//! The calling thread reads the file and cuts it between games. Every thread parses
//! chunks, and does the caller's work on each game. The caller gets the results in the file's order.

use std::{
    collections::VecDeque,
    io::{Empty, Read},
    num::NonZero,
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

use crate::{
    PgnError, Reader, Record,
    chunks::{Chunk, Chunks, Input},
    error::Fault,
};

const MOST_THREADS: usize = 1024;
/// So many chunks for each thread are under way at most. That bounds the memory.
const CHUNKS_FOR_THREAD: usize = 4;
/// Where one thread reads on, a part ends after about so many bytes.
const PART_BYTES: u64 = 128 << 10;

/// The number of threads to use: every core, unless a number is given.
///
/// # Errors
/// The number is out of range.
pub fn thread_count(threads: Option<usize>) -> Result<usize, PgnError> {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    match threads.unwrap_or_else(cores) {
        threads @ 1..=MOST_THREADS => Ok(threads),
        other => {
            let message = format!("threads must be from 1 to {MOST_THREADS}, not {other}");
            Err(Fault::Argument(message).unplaced())
        }
    }
}

/// What is done with each game, on any thread.
pub trait Work: Sync {
    /// What the games of one part share, such as a buffer for their text.
    type Shared: Send;
    /// What is kept of one game.
    type Kept: Send;

    /// For a new part.
    fn begin(&self) -> Self::Shared;

    /// Is given a record that has only its tags.
    fn is_wanted(&self, _tags: &Record) -> bool {
        true
    }

    /// Is given each game that was wanted and is good.
    fn take(&self, record: &Record, shared: &mut Self::Shared) -> Self::Kept;
}

/// A run of games, one after another.
pub struct Part<W: Work> {
    /// What [`Work::take`] made.
    pub shared: W::Shared,
    /// Those that were not passed over.
    pub games: Vec<Game<W::Kept>>,
    /// How many games were passed over.
    pub skipped: u64,
}

/// One game of a [`Part`].
pub struct Game<Kept> {
    /// From 0, among all the games of the file.
    pub number: u64,
    /// Where it begins.
    pub line: u64,
    /// The file's first line that was read as Latin-1, if this is the first game since.
    pub latin_1_line: Option<u64>,
    /// What was kept, or why the game is bad.
    pub kept: Result<Kept, PgnError>,
}

/// A file, as it is read part by part.
pub struct Parts {
    settings: Reader<Empty>,
    threads: usize,
    /// The text is cut for the threads for as long as it can be, and then read in one piece.
    chunks: Option<Chunks>,
    rest: Option<Box<Reader<Input>>>,
    seen: Seen,
}

/// What the parts so far have had.
#[derive(Default)]
struct Seen {
    games: u64,
    has_latin_1: bool,
}

impl Seen {
    /// Makes a part's numbers those of the whole file.
    fn add<W: Work>(&mut self, mut part: Part<W>) -> Part<W> {
        for game in &mut part.games {
            game.number += self.games;
            if let Err(error) = &mut game.kept {
                error.renumber(game.number + 1);
            }
            game.latin_1_line = game.latin_1_line.filter(|_| !self.has_latin_1);
            self.has_latin_1 |= game.latin_1_line.is_some();
        }
        self.games += part.games.len() as u64 + part.skipped;
        part
    }
}

impl Parts {
    /// Reads nothing yet. The games are read as `settings` would read them. A shard needs each
    /// game's number at once, so it takes one thread.
    pub fn new(input: Input, settings: &Reader<Empty>, threads: usize) -> Parts {
        let (chunks, rest) = match threads > 1 && !settings.has_shards() {
            true => (Some(Chunks::new(input)), None),
            false => (None, Some(Box::new(settings.for_input(input)))),
        };
        let settings = settings.for_input(std::io::empty());
        Parts { settings, threads, chunks, rest, seen: Seen::default() }
    }

    /// The next parts, which are enough to keep the threads busy. There are none at the end.
    pub fn next_parts<W: Work>(&mut self, work: &W) -> Vec<Part<W>> {
        let mut parts = Vec::new();
        while parts.is_empty() && (self.chunks.is_some() || self.rest.is_some()) {
            let _ =
                self.read_some::<W, ()>(work, 4 * CHUNKS_FOR_THREAD * self.threads, &mut |part| {
                    parts.push(part);
                    ControlFlow::Continue(())
                });
        }
        parts
    }

    /// Hands on every part that is left, while the other threads go on with later ones.
    pub fn for_each<W: Work, Stop>(
        mut self,
        work: &W,
        mut consume: impl FnMut(Part<W>) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        while self.chunks.is_some() || self.rest.is_some() {
            self.read_some(work, usize::MAX, &mut consume)?;
        }
        ControlFlow::Continue(())
    }

    fn read_some<W: Work, Stop>(
        &mut self,
        work: &W,
        most_chunks: usize,
        consume: &mut impl FnMut(Part<W>) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let Parts { settings, threads, chunks, rest, seen } = self;
        if let Some(mut reader) = rest.take() {
            let (part, has_ended) = read_part(&mut reader, work, PART_BYTES);
            *rest = Some(reader).filter(|_| !has_ended);
            return consume(seen.add(part));
        }
        let parse = |chunk: Chunk| {
            read_part(
                &mut settings.for_part(&chunk.text[..], chunk.first_line, false),
                work,
                u64::MAX,
            )
            .0
        };
        let some = chunks.iter_mut().flatten().take(most_chunks);
        in_order(some, *threads, &parse, &mut |part| consume(seen.add(part)))?;
        if let Some((input, line)) =
            chunks.take_if(|chunks| chunks.is_stuck()).map(Chunks::into_rest)
        {
            *rest = Some(Box::new(settings.for_part(input, line, true)));
        }
        ControlFlow::Continue(())
    }
}

/// Reads about so many bytes, and tells whether the text has ended. The games are numbered from 0.
fn read_part<W: Work>(reader: &mut Reader<impl Read>, work: &W, bytes: u64) -> (Part<W>, bool) {
    let mut part = Part { shared: work.begin(), games: Vec::new(), skipped: 0 };
    let end = reader.offset().saturating_add(bytes);
    while reader.offset() < end {
        let Some(outcome) = reader.next_if(&mut |tags| work.is_wanted(tags)) else {
            return (part, true);
        };
        let Some(outcome) = outcome.transpose() else {
            part.skipped += 1;
            continue;
        };
        let is_bad = outcome.is_err();
        part.games.push(Game {
            number: part.games.len() as u64 + part.skipped,
            line: reader.game_line(),
            latin_1_line: reader.latin_1_line(),
            kept: outcome.map(|record| work.take(&record, &mut part.shared)),
        });
        // On a pipe, an error is told before the next game is waited for.
        if is_bad && bytes != u64::MAX {
            break;
        }
    }
    (part, false)
}

/// Parses chunks on some threads, this one among them, and consumes the results here in their order.
fn in_order<T: Send, Stop>(
    chunks: impl Iterator<Item = Chunk>,
    threads: usize,
    parse: &(impl Fn(Chunk) -> T + Sync),
    consume: &mut impl FnMut(T) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    let (jobs, queue) = mpsc::channel::<(Chunk, mpsc::Sender<T>)>();
    let queue = Mutex::new(queue);
    let run = |(chunk, answer): (Chunk, mpsc::Sender<T>)| drop(answer.send(parse(chunk)));
    let wait_for_job = || queue.lock().ok()?.recv().ok();
    // A thread holds the lock for long only while there is no job.
    let spare_job = || queue.try_lock().ok()?.try_recv().ok();
    thread::scope(|scope| {
        // Dropping it ends the helpers.
        let jobs = jobs;
        let mut answers = VecDeque::<mpsc::Receiver<T>>::new();
        let mut consume_down_to = |answers: &mut VecDeque<mpsc::Receiver<T>>, most: usize| {
            while let Some(next) = answers.front() {
                let answer = match next.try_recv() {
                    Ok(answer) => answer,
                    Err(_) if answers.len() <= most => break,
                    Err(_) if spare_job().map(run).is_some() => continue,
                    Err(_) => next.recv().expect("no helper has panicked"),
                };
                answers.pop_front();
                consume(answer)?;
            }
            ControlFlow::Continue(())
        };
        for (index, chunk) in chunks.enumerate() {
            let most = if chunk.is_trickle { 0 } else { CHUNKS_FOR_THREAD * threads };
            let (answer, receiver) = mpsc::channel();
            answers.push_back(receiver);
            let _ = jobs.send((chunk, answer));
            // A small file needs no helper. If the system refuses one, this thread does its share.
            if (1..threads).contains(&index) {
                let help = || std::iter::from_fn(wait_for_job).for_each(run);
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            consume_down_to(&mut answers, most)?;
        }
        consume_down_to(&mut answers, 0)
    })
}
