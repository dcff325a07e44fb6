mod json;

use std::{
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use bitply_core::Variant;
use bitply_pgn::{PgnError, Reader, Record};

use crate::{
    failure::{ErrorFields, ErrorObject, Failure, Verdict},
    format::{BAD, FAINT, WARNING, counted, grouped, json_line, printable, warn},
    input::Encoding,
    narration,
    output::Output,
};

const EXAMPLES: &str = "\
Examples:
  bitply pgn games.pgn
  bitply pgn --quiet lichess.pgn.zst
  bitply pgn --pieces KDTLS --encoding windows-1250 club.pgn
  bitply pgn --json games.pgn | jq -r .fen
  bitply pgn --rewrite messy.pgn > clean.pgn";

const READ_FAILED: &str = "read_failed";
const PIECES_HINT: &str = " (pass the letters for KQRBN with --pieces, such as KDTLS or RDTFC)";
const VARIANT_HINT: &str =
    " (for games with no Variant tag, pass --variant, as in --variant crazyhouse)";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, plain or as .zst, .gz or .bz2; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print only the bad games, the warnings and the totals
    #[arg(long)]
    quiet: bool,

    /// Print the good games as standard PGN, and the bad ones' errors on standard error
    #[arg(long, conflicts_with_all = ["quiet", "json"])]
    rewrite: bool,

    /// As --rewrite, but in the standard's strict export format
    #[arg(long, conflicts_with_all = ["quiet", "json"])]
    export: bool,

    /// The letters for king, queen, rook, bishop and knight, such as KDTLS or RDTFC
    #[arg(long, value_name = "LETTERS")]
    pieces: Option<String>,

    /// The rules of the games that have no Variant tag, such as crazyhouse
    #[arg(long, value_name = "NAME", default_value = "chess")]
    variant: Variant,

    /// Make each warning a failure
    #[arg(long)]
    strict: bool,

    /// Keep a game whose only faults are in variations, with a warning
    #[arg(long)]
    lenient: bool,

    #[command(flatten)]
    encoding: Encoding,
}

impl Args {
    fn prints_pgn(&self) -> bool {
        self.rewrite || self.export
    }

    fn reader<R: Read>(&self, input: R) -> Result<Reader<R>, Failure> {
        let reader =
            Reader::new(input).variant(self.variant).strict(self.strict).lenient(self.lenient);
        match &self.pieces {
            Some(letters) => reader
                .pieces(letters)
                .map_err(|error| Failure::new("usage", format!("--pieces: {error}"))),
            None => Ok(reader),
        }
    }
}

struct Report<'a, W: Write> {
    args: &'a Args,
    as_json: bool,
    out: BufWriter<Output<W>>,
    good: u64,
    bad: u64,
    plies: u64,
    has_unread_file: bool,
    has_strict_warning: bool,
    is_unfinished: bool,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    if args.prints_pgn() && as_json {
        return Err(Failure::new("usage", "choose one of --json, --rewrite and --export"));
    }
    args.reader(io::empty())?;
    // The styled output would strip control characters from comments, and take its time over it.
    let out: Box<dyn Write> =
        if args.prints_pgn() || as_json { Box::new(io::stdout().lock()) } else { Box::new(out) };
    let out = BufWriter::with_capacity(1 << 16, Output::new(out));
    let mut report = Report {
        args,
        as_json,
        out,
        good: 0,
        bad: 0,
        plies: 0,
        has_unread_file: false,
        has_strict_warning: false,
        is_unfinished: false,
    };
    args.files.iter().try_for_each(|path| report.read(path))?;
    if !as_json && !args.prints_pgn() {
        let games = counted(report.good, "game");
        let plies = counted(report.plies, "half-move");
        let bad = if report.bad == 0 {
            String::new()
        } else {
            format!("; {BAD}{} refused{BAD:#}", grouped(report.bad))
        };
        writeln!(report.out, "{games} replayed, with {plies}{bad}")?;
    }
    report.out.flush()?;
    Ok(match report {
        Report { has_unread_file: true, .. } => Verdict::BadInput,
        Report { bad: 1.., .. } | Report { has_strict_warning: true, .. } => Verdict::CheckFailed,
        Report { is_unfinished: true, .. } => Verdict::Passed.unfinished(),
        _ => Verdict::Passed,
    })
}

impl<W: Write> Report<'_, W> {
    fn read(&mut self, path: &Path) -> Result<(), Failure> {
        if self.stops() {
            return Ok(());
        }
        let mut games = match self.args.encoding.open(path, "bitply pgn -") {
            Ok(file) => self.args.reader(file)?,
            Err(error) => {
                self.has_unread_file = true;
                return Ok(self.error(
                    path,
                    0,
                    READ_FAILED,
                    &format!("cannot be read: {error}"),
                )?);
            }
        };
        let mut is_latin_1 = false;
        while let Some(game) = games.next() {
            if self.stops() {
                break;
            }
            if let Some(line) = games.latin_1_line().filter(|_| !is_latin_1) {
                is_latin_1 = true;
                self.has_strict_warning |= self.args.strict;
                warn(&format!(
                    "{}:{line}: this is not UTF-8, and is read as Latin-1; if it is in another code page, pass --encoding",
                    path.display()
                ));
            }
            match game {
                Ok(record) => {
                    self.game(&record)?;
                    self.warnings(path, &record)?;
                    if self.args.export {
                        for message in record.export_warnings() {
                            self.has_strict_warning |= self.args.strict;
                            warn(&format!("{}:{}: {message}", path.display(), games.game_line()));
                        }
                    }
                }
                Err(error) => self.bad_game(path, &error)?,
            }
        }
        Ok(())
    }

    /// Asked before more work. It is not done if no one would read of it.
    fn stops(&mut self) -> bool {
        self.is_unfinished |= self.out.get_ref().is_closed();
        self.is_unfinished
    }

    fn game(&mut self, record: &Record) -> io::Result<()> {
        let plies = record.main_line().count() as u64;
        self.good += 1;
        self.plies += plies;
        match self.args {
            Args { quiet: true, .. } => Ok(()),
            Args { export: true, .. } => write!(self.out, "{}", record.export()),
            Args { rewrite: true, .. } => write!(self.out, "{record}"),
            _ if self.as_json => json::write(&mut self.out, record),
            _ => {
                let [white, black] =
                    ["White", "Black"].map(|tag| printable(record.tag(tag).unwrap_or("?")));
                let number = grouped(self.good + self.bad);
                let result = record.result();
                let status = record.status();
                let end = if status.is_over() {
                    format!(", {}", narration::ending(status, record.end()))
                } else {
                    String::new()
                };
                let players = format!("{white} - {black}");
                writeln!(
                    self.out,
                    "{FAINT}{number:>7}{FAINT:#}  {players:<42} {result:<7} {:>14}{end}",
                    counted(plies, "half-move")
                )
            }
        }
    }

    fn bad_game(&mut self, path: &Path, error: &PgnError) -> io::Result<()> {
        self.has_unread_file |= error.io_error().is_some();
        self.bad += u64::from(error.io_error().is_none());
        let hint = if error.needs_pieces() {
            PIECES_HINT
        } else if error.needs_variant() {
            VARIANT_HINT
        } else {
            ""
        };
        self.error(path, error.line().unwrap_or(0), error.code(), &(error.message() + hint))
    }

    /// In JSON, a game's line has them.
    fn warnings(&mut self, path: &Path, record: &Record) -> io::Result<()> {
        for warning in record.warnings() {
            let place = format!("{}:{}", path.display(), warning.line());
            let text = format!(
                "{WARNING}warning:{WARNING:#} {}",
                printable(&format!("{place}: {}", warning.message()))
            );
            if !self.as_json || self.args.quiet {
                self.remark(&text)?;
            }
        }
        Ok(())
    }

    /// A line for a person, which stays out of PGN and JSON.
    fn remark(&mut self, text: &str) -> io::Result<()> {
        if self.as_json || self.args.prints_pgn() {
            writeln!(Output::new(anstream::stderr()), "{text}")
        } else {
            writeln!(self.out, "{text}")
        }
    }

    /// Line 0 is the whole file.
    fn error(&mut self, path: &Path, line: u64, code: &str, message: &str) -> io::Result<()> {
        let file = path.display().to_string();
        let place = if line == 0 { file.clone() } else { format!("{file}:{line}") };
        let text = format!("{BAD}error:{BAD:#} {}", printable(&format!("{place}: {message}")));
        if self.as_json {
            let error = ErrorFields { code, message, line: Some(line), file: Some(&file) };
            json_line(&mut self.out, &ErrorObject { error })?;
        } else if code == READ_FAILED {
            // It is no verdict on a game, so it is no part of the report.
            self.out.flush()?;
            writeln!(Output::new(anstream::stderr()), "{text}")?;
        } else {
            self.remark(&text)?;
        }
        self.out.flush()
    }
}
