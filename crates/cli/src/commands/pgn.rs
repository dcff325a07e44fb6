use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use bitply_pgn::{PgnError, Reader, Record};
use serde_json::{Map, Value, json};

use crate::{
    failure::{Failure, Verdict},
    format::{BAD, FAINT, counted, grouped, printable},
    input,
};

const EXAMPLES: &str = "\
Examples:
  bitply pgn games.pgn
  bitply pgn --quiet archive/*.pgn
  bitply pgn --json games.pgn | jq -r .fen
  bitply pgn --rewrite messy.pgn > clean.pgn";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print only the bad games, and the totals
    #[arg(long)]
    quiet: bool,

    /// Print the good games as standard PGN, and the bad ones' errors on standard error
    #[arg(long, conflicts_with_all = ["quiet", "json"])]
    rewrite: bool,
}

struct Report<'a, W> {
    args: &'a Args,
    as_json: bool,
    out: W,
    good: u64,
    bad: u64,
    plies: u64,
    has_unread_file: bool,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    if args.rewrite && as_json {
        return Err(Failure::new("usage", "choose one of --json and --rewrite"));
    }
    // The styled output would strip control characters from comments, and take its time over it.
    let out: Box<dyn Write> =
        if args.rewrite || as_json { Box::new(io::stdout().lock()) } else { Box::new(out) };
    let out = BufWriter::with_capacity(1 << 16, out);
    let mut report =
        Report { args, as_json, out, good: 0, bad: 0, plies: 0, has_unread_file: false };
    args.files.iter().try_for_each(|path| report.read(path))?;
    if !as_json && !args.rewrite {
        let (games, plies) = (counted(report.good, "game"), counted(report.plies, "half-move"));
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
        Report { bad: 1.., .. } => Verdict::CheckFailed,
        _ => Verdict::Passed,
    })
}

impl<W: Write> Report<'_, W> {
    fn read(&mut self, path: &Path) -> io::Result<()> {
        let file = match input::open(path) {
            Ok(file) => file,
            Err(error) => {
                self.has_unread_file = true;
                return self.error(path, 0, "read_failed", &format!("cannot be read: {error}"));
            }
        };
        Reader::new(file).try_for_each(|game| match game {
            Ok(record) => self.game(&record),
            Err(error) => self.bad_game(path, &error),
        })
    }

    fn game(&mut self, record: &Record) -> io::Result<()> {
        let plies = record.main_line().count() as u64;
        (self.good, self.plies) = (self.good + 1, self.plies + plies);
        match self.args {
            Args { quiet: true, .. } => Ok(()),
            Args { rewrite: true, .. } => write!(self.out, "{record}"),
            _ if self.as_json => writeln!(self.out, "{}", to_json(record)),
            _ => {
                let [white, black] =
                    ["White", "Black"].map(|tag| printable(record.tag(tag).unwrap_or("?")));
                let (number, result, status) =
                    (grouped(self.good + self.bad), record.result(), record.status());
                let end = if status.is_over() { format!(", {status}") } else { String::new() };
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
        self.error(path, error.line().unwrap_or(0), error.code(), &error.message())
    }

    /// Line 0 is the whole file.
    fn error(&mut self, path: &Path, line: u64, code: &str, message: &str) -> io::Result<()> {
        let file = path.display().to_string();
        let place = if line == 0 { file.clone() } else { format!("{file}:{line}") };
        let text = format!("{BAD}error:{BAD:#} {}", printable(&format!("{place}: {message}")));
        if self.as_json {
            let error = json!({ "error": { "code": code, "message": message, "line": line, "file": file } });
            writeln!(self.out, "{error}")?;
        } else if self.args.rewrite {
            writeln!(anstream::stderr(), "{text}")?;
        } else {
            writeln!(self.out, "{text}")?;
        }
        self.out.flush()
    }
}

fn to_json(record: &Record) -> Value {
    let (end, mut tags) = (record.end(), Map::new());
    for (name, value) in record.tags() {
        tags.entry(name).or_insert(value.into());
    }
    json!({
        "tags": tags,
        "moves": record.main_line().map(|mv| end.uci(mv).to_string()).collect::<Value>(),
        "fen": end.fen().to_string(),
        "chess960": end.is_chess960(),
        "status": record.status().code(),
        "result": record.result().to_string(),
    })
}
