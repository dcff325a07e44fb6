//! Telling the games of a stream apart.

use std::{fmt, io::Read, iter::FusedIterator, panic::AssertUnwindSafe, sync::Arc};

use bitply_core::{Position, Variant};

use crate::{
    Filter, PgnError, Record,
    draft::{Draft, Section, Settings},
    error::Fault,
    letters::Letters,
    lexer::{Lexer, MAX_GAME_BYTES},
    skip::{Abandoned, skip_rest},
    token::Kind,
};

/// Reads the games of a stream one by one, in constant memory. It does its own buffering.
///
/// The `Variant` tag chooses each game's [rules](Record::variant).
///
/// A bad game gives an error with its line, and the next game is still read. The text may be
/// UTF-8, UTF-16 or Latin-1, with any line ends. A game may have 16 MiB, and any depth of variations.
///
/// ```
/// let games: Vec<_> = bitply_pgn::Reader::new("1. e5 *\n1. e4 *".as_bytes()).collect();
/// assert_eq!(games[0].as_ref().unwrap_err().line(), Some(1));
/// assert!(games[1].is_ok());
/// ```
pub struct Reader<R> {
    lexer: Lexer<R>,
    usual_start: Position,
    settings: Settings,
    /// A bad game's error is given at once, and its rest is skipped later.
    abandoned: Option<Abandoned>,
    /// A failure of the input that came right after a whole game. Nothing changes a waiting error,
    /// so it need not keep a reader out of `catch_unwind`.
    failure: AssertUnwindSafe<Option<PgnError>>,
    latin_1_line: Option<u64>,
    game_line: u64,
    /// How many games have been read, the bad ones included.
    games: u64,
    /// Whether the end of the input is the end of the file.
    is_last_part: bool,
}

impl<R: Read> Reader<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_start(input, Position::startpos())
    }

    fn with_start(input: R, usual_start: Position) -> Reader<R> {
        Reader {
            lexer: Lexer::new(input),
            usual_start,
            settings: Settings::default(),
            abandoned: None,
            failure: AssertUnwindSafe(None),
            latin_1_line: None,
            game_line: 1,
            games: 0,
            is_last_part: true,
        }
    }

    /// Reads moves in another language, given its letters for king, queen, rook, bishop and
    /// knight: `KDTLS` for German, `RDTFC` for French, or `КрФЛСК` for Russian.
    ///
    /// # Errors
    ///
    /// There are not five different letters.
    pub fn pieces(mut self, letters: &str) -> Result<Reader<R>, PgnError> {
        self.settings.letters = Some(Letters::read(letters).map_err(Fault::unplaced)?);
        Ok(self)
    }

    /// Sets the variant of the games that name none, such as FICS's games of Crazyhouse. Each of them
    /// gets a `Variant` tag.
    #[must_use]
    pub fn variant(mut self, variant: Variant) -> Reader<R> {
        self.settings.variant = variant;
        self
    }

    /// Sets whether a game with [warnings](Record::warnings) is an error.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Reader<R> {
        self.settings.is_strict = strict;
        self
    }

    /// Sets whether a fault in a variation costs only the rest of that variation, with a warning.
    #[must_use]
    pub fn lenient(mut self, lenient: bool) -> Reader<R> {
        self.settings.is_lenient = lenient;
        self
    }

    /// Skips the games that do not pass a filter. One that fails a test of its tags is not replayed.
    #[must_use]
    pub fn matching(mut self, filter: Filter) -> Reader<R> {
        self.settings.filter = (!filter.is_empty()).then(|| Arc::new(filter) as _);
        self
    }

    /// Reads every `count`-th game, beginning with game `index` from 0. So `count` readers of one
    /// file read each game once.
    ///
    /// # Errors
    /// The index is not below the count.
    pub fn shard(mut self, index: u64, count: u64) -> Result<Reader<R>, PgnError> {
        if index >= count {
            let message = format!(
                "shard must be (index, count) with the index below the count, not ({index}, {count})"
            );
            return Err(Fault::Argument(message).unplaced());
        }
        self.settings.shard = (count > 1).then_some((index, count));
        Ok(self)
    }

    /// The first line so far that was not UTF-8, and was read as Latin-1. Skipped games do not count.
    pub fn latin_1_line(&self) -> Option<u64> {
        self.latin_1_line
    }

    /// The line on which the latest game began.
    #[doc(hidden)]
    pub fn game_line(&self) -> u64 {
        self.game_line
    }

    /// The latest game's place in the input, from 1. Bad and unwanted games count too.
    #[doc(hidden)]
    pub fn game_number(&self) -> u64 {
        self.games
    }

    /// Lifts the limit on a game's size, for text that a record wrote.
    #[doc(hidden)]
    #[must_use]
    pub fn trusting(mut self) -> Reader<R> {
        self.settings.is_trusted = true;
        self
    }

    /// As `next`, but also asks `is_wanted` about each game's tags, and gives `Ok(None)` for a game
    /// that is passed over.
    #[doc(hidden)]
    pub fn next_if(
        &mut self,
        is_wanted: &mut dyn FnMut(&Record) -> bool,
    ) -> Option<Result<Option<Record>, PgnError>> {
        let is_ours = self.settings.shard.is_none_or(|(index, count)| self.games % count == index);
        let filter = self.settings.filter.clone();
        let mut is_passed_over = false;
        let earlier_latin_1_line = self.latin_1_line;
        let game = self.read_game(&mut |tags| {
            let passes = || filter.as_ref().is_none_or(|filter| filter.passes_tags(tags));
            is_passed_over = !(is_ours && passes() && is_wanted(tags));
            !is_passed_over
        });
        match game {
            Err(error) if is_ours || error.io_error().is_some() => Some(Err(error)),
            Ok(Some(record)) if filter.is_none_or(|filter| filter.passes_moves(&record)) => {
                Some(Ok(Some(record)))
            }
            Ok(None) if !is_passed_over => None,
            _ => {
                self.latin_1_line = earlier_latin_1_line;
                Some(Ok(None))
            }
        }
    }

    /// A reader with the same settings, for a text that starts on some line of a longer one.
    pub(crate) fn for_part<Part: Read>(
        &self,
        text: Part,
        line: u64,
        is_last: bool,
    ) -> Reader<Part> {
        let mut reader = Reader::with_start(text, self.usual_start.clone());
        reader.lexer.set_line(line);
        Reader { settings: self.settings.clone(), is_last_part: is_last, ..reader }
    }

    /// How many bytes have been read.
    pub(crate) fn offset(&self) -> u64 {
        self.lexer.offset()
    }

    pub(crate) fn has_shards(&self) -> bool {
        self.settings.shard.is_some()
    }

    /// A reader with the same settings, for another input.
    #[doc(hidden)]
    pub fn for_input<Other: Read>(&self, input: Other) -> Reader<Other> {
        self.for_part(input, 1, true)
    }

    /// `None` at the end of the input, or for a game that is not wanted.
    fn read_game(
        &mut self,
        is_wanted: &mut dyn FnMut(&Record) -> bool,
    ) -> Result<Option<Record>, PgnError> {
        self.failure.take().map_or(Ok(()), Err)?;
        let lexer = &mut self.lexer;
        if let Some(game) = self.abandoned.take() {
            skip_rest(lexer, game)?;
        }
        let mut draft = Draft::new(self.usual_start.clone(), &self.settings);
        peek(lexer)?;
        let first_line = lexer.line();
        self.game_line = first_line;
        self.games += 1;
        let number = self.games;
        let limit = if self.settings.is_trusted {
            u64::MAX
        } else {
            lexer.offset() + MAX_GAME_BYTES as u64
        };
        let mut ends_file = false;
        let outcome = loop {
            let (kind, length) = match peek(lexer) {
                Ok(token) => token,
                Err(failure) if draft.section == Section::AfterResult => {
                    *self.failure = Some(failure);
                    break Ok(());
                }
                Err(failure) => break Err(failure),
            };
            if ends_before(lexer, kind, length, &draft) {
                ends_file = kind == Kind::End && self.is_last_part;
                break Ok(());
            }
            if draft.is_first_of_movetext(kind) && !is_wanted(&draft.record) {
                self.abandoned = Some(Abandoned {
                    section: Section::Moves,
                    depth: 0,
                    has_tags: draft.has_tags(),
                });
                return Ok(None);
            }
            let depth = draft.depth();
            let taken = if lexer.offset() + length as u64 > limit {
                Err(Fault::TooLarge.at(first_line))
            } else {
                draft.take(kind, lexer.bytes(length), lexer.line())
            };
            if taken.is_err() {
                // The token is left for the skipping to see, since it may be the result.
                self.abandoned =
                    Some(Abandoned { section: draft.section, depth, has_tags: draft.has_tags() });
                break taken;
            }
            lexer.advance(kind, length);
            let room = usize::try_from(limit - lexer.offset()).unwrap_or(usize::MAX);
            let unread = lexer.unread();
            let (length, line) = draft.take_run(&unread[..room.min(unread.len())], lexer.line());
            lexer.pass(length, line);
        };
        self.latin_1_line = self.latin_1_line.or(draft.latin_1_line);
        outcome.map_err(|error| error.with_tags(&draft.record).in_game(number))?;
        if draft.section == Section::Tags && !is_wanted(&draft.record) {
            return Ok(None);
        }
        draft.finish(ends_file).map_err(|error| error.in_game(number))
    }
}

#[inline(always)]
pub(crate) fn peek(lexer: &mut Lexer<impl Read>) -> Result<(Kind, usize), PgnError> {
    lexer.peek().map_err(|error| Fault::Read(error).at(lexer.line()))
}

#[inline(always)]
fn ends_before(lexer: &Lexer<impl Read>, kind: Kind, length: usize, draft: &Draft) -> bool {
    match (kind, draft.section) {
        (Kind::Word, Section::Moves) => draft.is_ended_by_word(lexer.bytes(length)),
        (Kind::End, _) => true,
        (Kind::Comment { .. } | Kind::LineComment, _) => false,
        (_, Section::AfterResult) => true,
        (_, Section::Moves) => is_tag(lexer, kind),
        (Kind::Tag { name, .. }, Section::Tags) => {
            draft.is_ended_by_tag(&lexer.bytes(length)[name.0..name.1], lexer.line())
        }
        _ => false,
    }
}

pub(crate) fn is_tag(lexer: &Lexer<impl Read>, kind: Kind) -> bool {
    matches!(kind, Kind::Tag { .. }) || kind == Kind::BadTag && lexer.starts_line()
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(game) = self.next_if(&mut |_| true)?.transpose() {
                return Some(game);
            }
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R: Read> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.lexer.line()).finish_non_exhaustive()
    }
}
