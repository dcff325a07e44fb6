//! Replaying PGN beside pgn-reader, and filtering it beside pgn-extract.

use std::{
    fs,
    ops::ControlFlow,
    path::Path,
    process::{Command, Output},
};

use bitply_benches::{Entrant, Outcome, race};
use bitply_pgn::Reader;
use pgn_reader::{RawTag, SanPlus, Visitor};
use shakmaty::{CastlingMode, Chess, Position as _, fen::Fen};

use crate::{
    Args,
    tools::{project, versioned},
};

const ROUNDS: usize = 9;
const SICILIAN: &str = "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3";

/// Replays the main line as pgn-reader's own validator does, and keeps nothing.
struct Replayer;

impl Visitor for Replayer {
    type Tags = Option<Chess>;
    type Movetext = (Chess, u128);
    type Output = Outcome<u128>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output, Self::Tags> {
        ControlFlow::Continue(None)
    }

    fn tag(
        &mut self,
        start: &mut Self::Tags,
        name: &[u8],
        value: RawTag,
    ) -> ControlFlow<Self::Output> {
        if name == b"FEN" {
            *start = Fen::from_ascii(value.as_bytes())
                .ok()
                .and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Self::Tags) -> ControlFlow<Self::Output, Self::Movetext> {
        ControlFlow::Continue((start.unwrap_or_default(), 0))
    }

    fn san(
        &mut self,
        (position, plies): &mut Self::Movetext,
        san: SanPlus,
    ) -> ControlFlow<Self::Output> {
        match san.san.to_move(position) {
            Ok(mv) => position.play_unchecked(mv),
            Err(error) => return ControlFlow::Break(Err(error.into())),
        }
        *plies += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (_, plies): Self::Movetext) -> Self::Output {
        Ok(plies)
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

pub fn replay(args: &Args, _: &Path) -> Outcome<Option<String>> {
    let mut rows = String::new();
    for path in &args.pgn {
        let text = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let ours =
            || Reader::new(&text[..]).map(|game| Ok(game?.main_line().count() as u128)).sum();
        let theirs =
            || pgn_reader::Reader::new(&text[..]).read_games(&mut Replayer).map(|game| game?).sum();
        let mut entrants: [Entrant; 2] =
            [("bitply".into(), Box::new(ours)), ("pgn-reader".into(), Box::new(theirs))];
        let (plies, times) = race(&mut entrants, ROUNDS)?;
        let [ours, theirs] = [0, 1].map(|index| plies as f64 / times[index] / 1e6);
        rows +=
            &format!("| {} | {ours:.1} | {theirs:.1} | **{:.2}x** |\n", name(path), ours / theirs);
    }
    let table = format!(
        "The Rust library reads each game and replays its moves, on one thread. The peer is {} with shakmaty.\n\
         bitply also keeps each game's tags and comments, which the peer's visitor drops.\n\n\
         | Millions of moves a second | bitply | pgn-reader | ratio |\n|---|--:|--:|--:|\n{rows}",
        versioned("pgn-reader")?
    );
    Ok((!rows.is_empty()).then_some(table))
}

/// Runs a command, and counts the games that it prints.
fn printing(mut command: Command) -> Entrant<'static> {
    let name = command.get_program().display().to_string();
    // Both programs report on standard error as they go, so that is kept for a failure.
    let run = move || {
        let Output { status, stdout, stderr } = command.output()?;
        if !status.success() {
            return Err(String::from_utf8_lossy(&stderr).into());
        }
        Ok(String::from_utf8_lossy(&stdout).matches("[Event ").count() as u128)
    };
    (name, Box::new(run))
}

pub fn filters(args: &Args, bitply: &Path) -> Outcome<Option<String>> {
    let Some(peer) = args.pgn_extract.as_ref().filter(|_| !args.pgn.is_empty()) else {
        return Ok(None);
    };
    let mut table = String::from(
        "`bitply pgn --rewrite` prints the games that match a filter, and so does pgn-extract, which has one thread.\n\n\
         | Milliseconds | pgn-extract | bitply on one thread | bitply on every core |\n|---|--:|--:|--:|\n",
    );
    // Our flag and its value, and pgn-extract's flag and the text of its file.
    let filters = [
        ("--tag", "WhiteElo>=2700", "-t", r#"WhiteElo >= "2700""#),
        ("--position", SICILIAN, "-t", &format!(r#"FEN "{SICILIAN}""#)),
        ("--material", "KRPvKR", "-z", "0 rp r"),
    ];
    let their_file = project().join("target/compare-filter");
    for path in &args.pgn {
        for (flag, value, their_flag, text) in filters {
            fs::write(&their_file, format!("{text}\n"))?;
            let mut theirs = Command::new(peer);
            theirs.args(["-s", &format!("{their_flag}{}", their_file.display())]).arg(path);
            let ours = |threads: &[&str]| {
                let mut ours = Command::new(bitply);
                ours.args(["pgn", "--rewrite", flag, value]).args(threads).arg(path);
                ours
            };
            let commands = [theirs, ours(&["--threads", "1"]), ours(&[])];
            let (_, times) = race(&mut commands.map(printing), ROUNDS)?;
            let cell = |own: &f64| format!(" {:.0} (**{:.1}x**) |", own * 1e3, times[0] / own);
            let cells: String = times[1..].iter().map(cell).collect();
            table += &format!("| {}, `{flag}` | {:.0} |{cells}\n", name(path), times[0] * 1e3);
        }
    }
    Ok(Some(table))
}
