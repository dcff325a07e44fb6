//! Reading PGN beside pgn-reader, and pipelined requests to `bitply serve`.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    ops::ControlFlow,
    path::Path,
    process::{Command, Stdio},
    thread,
};

use bitply_benches::{Entrant, Outcome, race};
use bitply_core::Position;
use bitply_game::Game;
use bitply_pgn::{Element, Reader, Record};
use bitply_tests::Sampler;
use pgn_reader::{RawTag, SanPlus, Visitor};
use shakmaty::{CastlingMode, Chess, Position as _, fen::Fen};

use crate::Args;

const ROUNDS: usize = 15;
const PLIES: usize = 80;

fn random_games(count: usize) -> impl Iterator<Item = Game> {
    let mut sampler = Sampler::new(1);
    (0..count).map(move |_| {
        let mut game = Game::new();
        let moves = sampler.playout(Position::startpos(), PLIES);
        // A draw by rule may end it sooner.
        let _ = moves.into_iter().try_for_each(|(_, mv)| game.play(mv).map(drop));
        game
    })
}

fn random_pgn(comment: Option<&str>) -> Outcome<Vec<u8>> {
    let mut text = Vec::new();
    for game in random_games(10_000) {
        let mut record = Record::new(Position::startpos());
        for &mv in game.history() {
            record.push(Element::Move(mv))?;
            comment.map(|comment| record.push(Element::Comment(comment))).transpose()?;
        }
        write!(text, "{record}")?;
    }
    Ok(text)
}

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

pub fn pgn(args: &Args, _: &Path) -> Outcome<String> {
    let mut files = vec![
        ("random games".into(), random_pgn(None)?),
        ("the same, with a clock after each move".into(), random_pgn(Some(" [%clk 0:04:58] "))?),
    ];
    for path in &args.pgn {
        files.push((path.file_name().unwrap_or_default().display().to_string(), fs::read(path)?));
    }
    let mut table = String::from(
        "| Millions of moves a second | bitply | pgn-reader | ratio |\n|---|--:|--:|--:|\n",
    );
    for (name, text) in &files {
        let ours =
            || Reader::new(&text[..]).map(|game| Ok(game?.main_line().count() as u128)).sum();
        let theirs =
            || pgn_reader::Reader::new(&text[..]).read_games(&mut Replayer).map(|game| game?).sum();
        let mut entrants: [Entrant; 2] =
            [("bitply".into(), Box::new(ours)), ("pgn-reader".into(), Box::new(theirs))];
        let (plies, times) = race(&mut entrants, ROUNDS)?;
        let [ours, theirs] = [0, 1].map(|index| plies as f64 / times[index] / 1e6);
        table += &format!("| {name} | {ours:.1} | {theirs:.1} | **{:.2}x** |\n", ours / theirs);
    }
    Ok(table)
}

pub fn serve(args: &Args, bitply: &Path) -> Outcome<String> {
    let mut requests = Vec::new();
    let mut moves = 0;
    for game in random_games(2000) {
        writeln!(requests, r#"{{"jsonrpc":"2.0","method":"new"}}"#)?;
        for &mv in game.history() {
            let id = moves;
            let text = game.start().uci(mv);
            writeln!(
                requests,
                r#"{{"jsonrpc":"2.0","id":{id},"method":"move","params":{{"move":"{text}"}}}}"#
            )?;
            moves += 1;
        }
    }
    let run = |program: &Path| {
        let mut server = Command::new(program)
            .arg("serve")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut input, output) =
            server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
        let states = thread::scope(|scope| {
            let requests = &requests;
            scope.spawn(move || input.write_all(requests));
            let lines =
                BufReader::with_capacity(1 << 16, output).split(b'\n').map_while(Result::ok);
            lines.filter(|line| line.ends_with(b"}]}}")).count()
        });
        server.wait()?;
        if states == moves {
            Ok(states as u128)
        } else {
            Err(format!("{states} states for {moves} moves").into())
        }
    };
    let entrant = |path| -> Entrant { ("bitply".into(), Box::new(move || run(path))) };
    let programs = [bitply].into_iter().chain(args.baseline.as_deref());
    let (_, times) = race(&mut programs.map(entrant).collect::<Vec<_>>(), 5)?;
    if let [ours, baseline] = times[..] {
        println!("serve is {:.2}x as fast as the baseline", baseline / ours);
    }
    Ok(format!(
        "| `bitply serve` | Thousands a second |\n|---|--:|\n| move requests, each with its state | **{:.0}** |\n",
        moves as f64 / times[0] / 1e3
    ))
}
