//! Telling the games of a stream apart.

use std::{fmt, io::Read, iter::FusedIterator, panic::AssertUnwindSafe};

use bitply_core::{Position, Variant};

use crate::{
    PgnError, Record,
    draft::{Draft, Section, Settings},
    error::Fault,
    latin_1::decode,
    letters::Letters,
    lexer::{Lexer, MAX_GAME_BYTES},
    token::Kind,
    word,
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
}

/// How far a bad game had come.
struct Abandoned {
    section: Section,
    depth: usize,
    has_tags: bool,
}

impl<R: Read> Reader<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Reader<R> {
        Reader {
            lexer: Lexer::new(input),
            usual_start: Position::startpos(),
            settings: Settings::default(),
            abandoned: None,
            failure: AssertUnwindSafe(None),
            latin_1_line: None,
            game_line: 1,
            games: 0,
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

    /// The first line so far that was not UTF-8, and was read as Latin-1.
    pub fn latin_1_line(&self) -> Option<u64> {
        self.latin_1_line
    }

    /// Reads a part of a longer text, and counts its lines from this one.
    #[doc(hidden)]
    #[must_use]
    pub fn starting_at_line(mut self, line: u64) -> Reader<R> {
        self.lexer.set_line(line);
        self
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

    /// As `next`, but gives `Ok(None)` for a game whose tags are not wanted. Its moves are not read.
    #[doc(hidden)]
    pub fn next_if(
        &mut self,
        is_wanted: &mut dyn FnMut(&Record) -> bool,
    ) -> Option<Result<Option<Record>, PgnError>> {
        let mut is_passed_over = false;
        let game = self.read_game(&mut |tags| {
            is_passed_over = !is_wanted(tags);
            !is_passed_over
        });
        if is_passed_over { Some(Ok(None)) } else { game.transpose().map(|game| game.map(Some)) }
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
                ends_file = kind == Kind::End;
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
fn peek(lexer: &mut Lexer<impl Read>) -> Result<(Kind, usize), PgnError> {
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

fn is_tag(lexer: &Lexer<impl Read>, kind: Kind) -> bool {
    matches!(kind, Kind::Tag { .. }) || kind == Kind::BadTag && lexer.starts_line()
}

/// Passes over a bad game, up to its result, or to the tags or the `1.` that follow its moves.
#[cold]
fn skip_rest(lexer: &mut Lexer<impl Read>, game: Abandoned) -> Result<(), PgnError> {
    let Abandoned { mut section, mut depth, has_tags } = game;
    let mut is_first = true;
    loop {
        let (kind, length) = peek(lexer)?;
        let is_tag = is_tag(lexer, kind);
        let is_comment = matches!(kind, Kind::Comment { .. } | Kind::LineComment);
        let is_main_word = kind == Kind::Word && depth == 0;
        let is_next_game = match section {
            Section::AfterResult => !is_comment,
            Section::Moves if is_main_word => {
                word::is_first_number(lexer.bytes(length)) && (!has_tags || lexer.starts_line())
            }
            Section::Moves => is_tag,
            _ => false,
        };
        if kind == Kind::End || is_next_game && !is_first {
            return Ok(());
        }
        if is_main_word && word::has_result(&decode(lexer.bytes(length))) {
            section = Section::AfterResult;
        }
        depth = (depth + usize::from(kind == Kind::Open))
            .saturating_sub(usize::from(kind == Kind::Close));
        if !is_tag && !is_comment {
            section = section.max(Section::Moves);
        }
        lexer.advance(kind, length);
        is_first = false;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game(&mut |_| true).transpose()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R: Read> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.lexer.line()).finish_non_exhaustive()
    }
}
