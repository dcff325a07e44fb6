use std::{
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use bitply_core::Position;
use bitply_protocol::pipe::{self, Codes, Options};

use crate::{
    failure::{Failure, Verdict},
    format::printable,
};

const USUAL_PIPE: &str = r"\\.\pipe\chessPipe";

const AFTER_HELP: &str = r"The default is the pipe \\.\pipe\chessPipe on Windows, and --stdio elsewhere.

Examples:
  bitply pipe --codes stock
  bitply pipe --connect /tmp/chess.socket
  printf 'e2e4\ne7e5\n' | bitply pipe --stdio | tr '\0' '\n'";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The GUI's named pipe on Windows, or its Unix socket elsewhere
    #[arg(long, value_name = "PATH")]
    connect: Option<PathBuf>,

    /// Use standard input and output
    #[arg(long, conflicts_with = "connect")]
    stdio: bool,

    /// How long to retry while the GUI is not there yet
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    wait: u64,

    /// Start from these 65 characters: a8 to h1 with # for empty, then 0 or 1 for the turn
    #[arg(long, value_name = "TEXT")]
    board: Option<String>,

    /// The table of replies
    #[arg(long, value_enum, default_value = "classic")]
    codes: Table,

    /// Refuse what the GUI cannot draw: castling, and en passant unless nothing else is legal.
    /// This is the default on the course GUI's own pipe
    #[arg(long)]
    plain: bool,

    /// Allow castling and en passant even on the course GUI's own pipe
    #[arg(long, conflicts_with = "plain")]
    full_rules: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    /// 8 is the wrong side, and 9 is checkmate
    Classic,
    /// For the course's unmodified GUI: 8 is checkmate
    Stock,
    /// As classic, with 10 for stalemate
    Extended,
}

pub fn run(args: &Args) -> Result<Verdict, Failure> {
    let start = args.board.as_deref().map(read_board).transpose()?.unwrap_or_default();
    let usual = (cfg!(windows) && !args.stdio).then_some(Path::new(USUAL_PIPE));
    let path = args.connect.as_deref().or(usual);
    let is_course_gui = path.is_some_and(|path| pipe_name(path).eq_ignore_ascii_case(USUAL_PIPE));
    let options = Options::new().plain(args.plain || is_course_gui && !args.full_rules).codes(
        match args.codes {
            Table::Classic => Codes::Classic,
            Table::Stock => Codes::Stock,
            Table::Extended => Codes::Extended,
        },
    );
    let served = match path {
        None => pipe::serve(io::stdin().lock(), io::stdout().lock(), start, options),
        Some(path) => {
            let stream = connect(path, Duration::from_secs(args.wait))?;
            pipe::serve(&stream, &stream, start, options)
        }
    };
    match served {
        // The GUI's window was closed with a reply unread.
        Err(error) if error.kind() == ErrorKind::ConnectionReset => Ok(Verdict::Passed),
        served => Failure::of_conversation(served),
    }
}

/// Windows takes either kind of slash.
fn pipe_name(path: &Path) -> String {
    path.to_string_lossy().replace('/', r"\")
}

fn read_board(text: &str) -> Result<Position, Failure> {
    let position = Position::from_board_text(text)
        .map_err(|error| Failure::new("bad_board", format!("bad --board: {error}")))?;
    match position.legal_move_count() {
        0 => Err(Failure::new(
            "game_over",
            format!("bad --board: {} has no legal move", position.turn()),
        )),
        _ => Ok(position),
    }
}

fn connect(path: &Path, patience: Duration) -> Result<transport::Stream, Failure> {
    let name = path.display().to_string();
    let started = Instant::now();
    let mut has_told = false;
    loop {
        match transport::open(path) {
            Ok(stream) => return Ok(stream),
            Err(error) if transport::may_come(&error) && started.elapsed() < patience => {}
            Err(error) => {
                return Err(Failure::new(
                    "connect_failed",
                    format!("cannot connect to {name}: {error}"),
                ));
            }
        }
        if !std::mem::replace(&mut has_told, true) {
            let _ = writeln!(io::stderr(), "waiting for the GUI at {}", printable(&name));
        }
        thread::sleep(Duration::from_millis(50));
    }
}

#[cfg(unix)]
mod transport {
    use std::os::unix::fs::FileTypeExt;
    pub use std::os::unix::net::UnixStream as Stream;

    use super::{ErrorKind, Path, io};

    pub fn open(path: &Path) -> io::Result<Stream> {
        if !path.metadata()?.file_type().is_socket() {
            return Err(io::Error::other("it is not a socket"));
        }
        Stream::connect(path)
    }

    pub fn may_come(error: &io::Error) -> bool {
        matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused)
    }
}

#[cfg(windows)]
mod transport {
    pub use std::fs::File as Stream;

    use super::{ErrorKind, Path, io};

    const ERROR_PIPE_BUSY: i32 = 231;

    pub fn open(path: &Path) -> io::Result<Stream> {
        // A plain file would open too, and be overwritten.
        if !super::pipe_name(path).to_lowercase().starts_with(r"\\.\pipe\") {
            return Err(io::Error::other(r"the name of a pipe starts with \\.\pipe\"));
        }
        Stream::options().read(true).write(true).open(path)
    }

    pub fn may_come(error: &io::Error) -> bool {
        error.kind() == ErrorKind::NotFound || error.raw_os_error() == Some(ERROR_PIPE_BUSY)
    }
}
