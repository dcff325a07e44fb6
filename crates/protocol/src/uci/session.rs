//! The state of a UCI conversation, and the answer to each command.

use std::error::Error;

use bitply_core::{LineError, Piece, Position, Square, Variant};
use bitply_perft::{Counter, Kind, MAX_THREADS, Options, PerftError, Progress};
use bitply_text::excerpt;

pub(super) const NAME: &str = concat!("bitply ", env!("CARGO_PKG_VERSION"));
const DEFAULT_HASH_MIB: u64 = 64;

type Answer = Result<String, Box<dyn Error>>;

pub(super) struct Session {
    options: Options,
    /// Built when first needed, and dropped when the options change.
    counter: Option<Counter>,
    chess960: bool,
    /// The value of `UCI_Variant`. It too is read on each use, so that after an unknown name no
    /// count of other rules is taken for one of that variant.
    variant: String,
    /// The arguments of the last `position`. They are read on each use, so that a refused position
    /// is never taken for the one before it, and `UCI_Chess960` may come later.
    position: String,
}

impl Session {
    pub(super) fn new() -> Session {
        let options = Options::new().hash_mib(DEFAULT_HASH_MIB);
        Session {
            options,
            counter: None,
            chess960: false,
            variant: Variant::Chess.to_string(),
            position: "startpos".into(),
        }
    }

    pub(super) fn answer(&mut self, command: &str, progress: &Progress) -> String {
        let words: Vec<_> = command.split_whitespace().collect();
        let answer = match words[..] {
            [] | ["debug" | "ponderhit" | "register", ..] => Ok(String::new()),
            [comment, ..] if comment.starts_with('#') => Ok(String::new()),
            ["uci"] => identify(),
            ["ucinewgame"] => self.set_position(&["startpos"]),
            ["position", ref arguments @ ..] => self.set_position(arguments),
            ["setoption", "name", name, "value", ref words @ ..] if name.eq_ignore_ascii_case("UCI_Variant") => self.set_variant(words),
            ["setoption", "name", name, "value", value] => self.set_option(name, value),
            ["setoption", ..] => Err("write setoption name NAME value VALUE, with Threads, Hash, UCI_Chess960 or UCI_Variant".into()),
            ["d"] => self.draw(),
            // Tools read up to a blank line, so even a refusal ends with one.
            ["go", "perft", depth] => return self.perft(depth, progress).unwrap_or_else(|error| refusal(&*error) + "\n"),
            ["go", "perft", ..] => Err("write go perft DEPTH".into()),
            ["go", ..] => Ok("info string bitply counts, but does not search; use go perft DEPTH\nbestmove 0000\n".into()),
            [word, ..] => Err(format!("unknown command {}", excerpt(word)).into()),
        };
        answer.unwrap_or_else(|error| refusal(&*error))
    }

    fn set_position(&mut self, arguments: &[&str]) -> Answer {
        self.position = arguments.join(" ");
        self.read_position().map(|_| String::new())
    }

    fn set_variant(&mut self, words: &[&str]) -> Answer {
        self.variant = words.join(" ");
        self.read_variant().map(|_| String::new())
    }

    fn read_variant(&self) -> Result<Variant, Box<dyn Error>> {
        let unknown = |cause| format!("unknown variant {}: {cause}", excerpt(&self.variant));
        Ok(self.variant.parse().map_err(unknown)?)
    }

    fn read_position(&self) -> Result<Position, Box<dyn Error>> {
        if self.position.is_empty() {
            return Err(
                "write position startpos or position fen FEN, then perhaps moves MOVES".into()
            );
        }
        let (_, moves) = self
            .read_variant()?
            .read_line(&self.position, self.chess960)
            .map_err(|error| format!("bad FEN: {error}"))?;
        moves.finish().map_err(|LineError { number, text, cause, .. }| {
            format!("move {number}, {}: {cause}", excerpt(text)).into()
        })
    }

    fn set_option(&mut self, name: &str, value: &str) -> Answer {
        let bad_value = || format!("{} is not a value for {}", excerpt(value), excerpt(name));
        let options = match name.to_ascii_lowercase().as_str() {
            "threads" => self.options.clone().threads(value.parse().map_err(|_| bad_value())?),
            "hash" => self.options.clone().hash_mib(value.parse().map_err(|_| bad_value())?),
            "uci_chess960" => {
                self.chess960 = value.to_ascii_lowercase().parse().map_err(|_| bad_value())?;
                return Ok(String::new());
            }
            _ => return Err(format!("unknown option {}", excerpt(name)).into()),
        };
        // The old cache must not count against the free memory.
        self.counter = None;
        self.counter = Some(Counter::new(options.clone())?);
        self.options = options;
        Ok(String::new())
    }

    fn perft(&mut self, depth: &str, progress: &Progress) -> Answer {
        let depth = depth.parse().map_err(|_| format!("{} is not a depth", excerpt(depth)))?;
        let position = self.read_position()?;
        let counter = self.counter.take().map_or_else(|| Counter::new(self.options.clone()), Ok)?;
        let tally =
            match self.counter.insert(counter).tally(&position, depth, Kind::Nodes, progress) {
                Err(PerftError::Cancelled) => {
                    return Ok("info string the count was stopped\n\n".into());
                }
                outcome => outcome?,
            };
        let lines =
            tally.by_move().iter().map(|&(mv, nodes)| format!("{}: {nodes}\n", position.uci(mv)));
        Ok(format!("{}\nNodes searched: {}\n\n", lines.collect::<String>(), tally.nodes()))
    }

    fn draw(&self) -> Answer {
        const RULE: &str = " +---+---+---+---+---+---+---+---+\n";
        let position = self.read_position()?;
        let mut text = format!("\n{RULE}");
        for rank in Square::ALL.chunks(8).rev() {
            text.extend(rank.iter().map(|&square| {
                format!(" | {}", position.piece_at(square).map_or(' ', Piece::letter))
            }));
            text += &format!(" | {}\n{RULE}", rank[0].rank());
        }
        let checkers: String =
            position.checkers().into_iter().map(|square| format!("{square} ")).collect();
        let fen = position.fen();
        let key = position.key();
        Ok(format!(
            "{text}   a   b   c   d   e   f   g   h\n\nFen: {fen}\nKey: {key:016X}\nCheckers: {checkers}\n"
        ))
    }
}

fn identify() -> Answer {
    let threads = Counter::new(Options::new())?.threads();
    let variants: String = Variant::ALL.iter().map(|variant| format!(" var {variant}")).collect();
    Ok(format!(
        "id name {NAME}\n\
         id author the bitply contributors\n\n\
         option name Threads type spin default {threads} min 1 max {MAX_THREADS}\n\
         option name Hash type spin default {DEFAULT_HASH_MIB} min 0 max 33554432\n\
         option name UCI_Chess960 type check default false\n\
         option name UCI_Variant type combo default chess{variants}\n\
         uciok\n"
    ))
}

fn refusal(error: &dyn Error) -> String {
    format!("info string error: {error}\n")
}
