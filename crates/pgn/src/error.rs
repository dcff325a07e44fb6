use std::{fmt, io};

use bitply_core::{FenError, MoveError, Reason, SetupError};

use crate::{Record, warning::Flaw};

/// Why a game could not be read, or a record refused a change.
#[derive(Debug, thiserror::Error)]
pub struct PgnError(Box<Details>);

#[derive(Debug)]
struct Details {
    fault: Fault,
    line: Option<u64>,
    game_number: Option<u64>,
    tags: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("move {0}: {1}")]
    Move(String, MoveError),
    #[error("{0} is not a move, a result or an annotation")]
    Word(String),
    #[error("move {0}: {1} may stand for a piece in another language")]
    ForeignLetter(String, char),
    #[error("move {0}: {1} is not one of the letters that were given for the pieces")]
    UnlistedLetter(String, char),
    #[error(
        "move {0}: in capitals this is ambiguous: both a piece and a pawn can capture; write files in lower case"
    )]
    PieceOrFile(String),
    #[error("{0} is not five different letters for king, queen, rook, bishop and knight")]
    Letters(String),
    #[error("the filter {0} cannot be read: {1}")]
    Filter(String, String),
    #[error("{0}")]
    Argument(String),
    #[error(transparent)]
    Strict(Flaw),
    #[error("{0} is not a tag; write one as [Name \"value\"], with straight quotes")]
    Tag(String),
    #[error("{0} is no name for a tag: that takes letters, digits and _+#=:-")]
    TagName(String),
    #[error("the {0} tag must agree with the game's start position")]
    FixedTag(String),
    #[error("bad FEN tag: {0}{hint}", hint = hint(.0))]
    Fen(FenError),
    #[error(
        "the variant {0} is not standard chess, Chess960, or one of the seven that Lichess has"
    )]
    Variant(String),
    #[error("a wild game starts from a position of its own, but there is no FEN tag")]
    WildWithoutFen,
    #[error("move {0}: only Crazyhouse has drops")]
    Drop(String),
    #[error("the tags name two variants, {0} and {1}")]
    TwoVariants(&'static str, &'static str),
    #[error("the comment that starts here has no closing }}")]
    UnclosedComment,
    #[error("the variation that starts here has no closing )")]
    UnclosedVariation,
    #[error("a variation must follow the move that it replaces")]
    VariationWithoutMove,
    #[error("there is no variation for ) to close")]
    NoVariationToClose,
    #[error("the game is longer than the limit of 16 MiB")]
    TooLarge,
    #[error("the root has no move, so it cannot be removed")]
    RootRemoved,
    #[error(
        "only the first move of a variation can have a starting comment; set the comment of the node before"
    )]
    NoPlaceForComment,
    #[error("cannot be read: {0}")]
    Read(io::Error),
}

fn hint(error: &FenError) -> &'static str {
    match error.setup_error() {
        Some(SetupError::CastlingNeedsChess960(..)) => " (add the tag [Variant \"Chess960\"])",
        _ => "",
    }
}

impl Fault {
    pub(crate) fn at(self, line: u64) -> PgnError {
        let mut error = self.unplaced();
        error.0.line = Some(line);
        error
    }

    pub(crate) fn unplaced(self) -> PgnError {
        PgnError(Box::new(Details { fault: self, line: None, game_number: None, tags: Vec::new() }))
    }
}

impl PgnError {
    /// The line of the input, from 1, if the error comes from a [`Reader`](crate::Reader).
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The bad game's place in its input, from 1.
    #[doc(hidden)]
    pub fn game_number(&self) -> Option<u64> {
        self.0.game_number
    }

    /// The bad game's tags, as far as they were read. Of several with one name, only the first is kept.
    #[doc(hidden)]
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(crate) fn in_game(mut self, number: u64) -> PgnError {
        self.0.game_number = Some(number);
        self
    }

    /// Replaces a number that counts only the games of a part of the file.
    pub(crate) fn renumber(&mut self, number: u64) {
        self.0.game_number = self.0.game_number.and(Some(number));
    }

    pub(crate) fn with_tags(mut self, record: &Record) -> PgnError {
        self.0.tags =
            record.distinct_tags().map(|(name, value)| (name.into(), value.into())).collect();
        self
    }

    /// The cause alone. The error itself displays with its line in front.
    pub fn message(&self) -> String {
        self.0.fault.to_string()
    }

    /// The failure of the input itself, after which a reader has ended.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Fault::Read(error) = &self.0.fault { Some(error) } else { None }
    }

    /// Whether a move seems to be in another language, which [`Reader::pieces`](crate::Reader::pieces) reads.
    #[doc(hidden)]
    pub fn needs_pieces(&self) -> bool {
        matches!(self.0.fault, Fault::ForeignLetter(..))
    }

    /// Whether the game seems to be of a variant that it does not name, which
    /// [`Reader::variant`](crate::Reader::variant) reads.
    #[doc(hidden)]
    pub fn needs_variant(&self) -> bool {
        let is_unnamed = self.tags().all(|(name, _)| !name.eq_ignore_ascii_case("Variant"));
        match &self.0.fault {
            Fault::Drop(_) => is_unnamed,
            Fault::Fen(error) => is_unnamed && error.needs_variant(),
            _ => false,
        }
    }

    /// The name in JSON and other protocols: a refused move's code, or one such as `bad_tag`.
    pub fn code(&self) -> &'static str {
        match &self.0.fault {
            Fault::Move(_, refusal) => refusal.reason().code(),
            Fault::Word(_)
            | Fault::Drop(_)
            | Fault::ForeignLetter(..)
            | Fault::UnlistedLetter(..) => Reason::BadNotation.code(),
            Fault::PieceOrFile(_) => Reason::Ambiguous.code(),
            Fault::Filter(..) => "bad_filter",
            Fault::Argument(_) => "bad_argument",
            Fault::Letters(_) => "bad_pieces",
            Fault::Strict(flaw) => flaw.code(),
            Fault::Tag(_) | Fault::TagName(_) | Fault::FixedTag(_) => "bad_tag",
            Fault::Fen(_) | Fault::WildWithoutFen => "bad_fen",
            Fault::Variant(_) | Fault::TwoVariants(..) => "unsupported_variant",
            Fault::UnclosedComment | Fault::NoPlaceForComment => "bad_comment",
            Fault::UnclosedVariation
            | Fault::VariationWithoutMove
            | Fault::NoVariationToClose
            | Fault::RootRemoved => "bad_variation",
            Fault::TooLarge => "too_large",
            Fault::Read(_) => "read_failed",
        }
    }
}

impl fmt::Display for PgnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line().map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        self.0.fault.fmt(f)
    }
}
