//! bitply beside an earlier build of itself, for whoever changes the code.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
};

use bitply_benches::{Entrant, Outcome, REFERENCE, race};
use bitply_core::Position;
use bitply_game::Game;
use bitply_perft::Backend;
use bitply_tests::Sampler;

use crate::{
    Args,
    perft::{CACHED_DEPTHS, Timings, bare},
    programs::Program,
};

const PLIES: usize = 80;

pub fn table(args: &Args, bitply: &Path) -> Outcome<Option<String>> {
    let Some(earlier) = args.baseline.as_deref() else { return Ok(None) };
    let builds = [("bitply", bitply), ("the baseline", earlier)];
    let programs = builds.map(|(name, path)| Program::bitply(name, path, ""));
    let mut text = Timings::measure(&programs, CACHED_DEPTHS, args.rounds)?.table(&programs, 1);
    for backend in Backend::available() {
        let programs = builds.map(|(name, path)| bare(&format!("{name} {backend}"), path, backend));
        let timings = Timings::measure(&programs, REFERENCE.map(|(.., depth)| depth), args.rounds)?;
        text += &format!("\n{}", timings.table(&programs, 1));
    }
    let requests = &move_requests()?;
    let server = |(name, path): (&str, _)| -> Entrant {
        (name.into(), Box::new(move || serve(path, requests)))
    };
    let (_, times) = race(&mut builds.map(server), 5)?;
    Ok(Some(format!("{text}\n`serve` answers moves **{:.2}x** as fast.", times[1] / times[0])))
}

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

fn move_requests() -> Outcome<Vec<u8>> {
    let mut requests = Vec::new();
    for game in random_games(2000) {
        writeln!(requests, r#"{{"jsonrpc":"2.0","method":"new"}}"#)?;
        for &mv in game.history() {
            let text = game.start().uci(mv);
            writeln!(
                requests,
                r#"{{"jsonrpc":"2.0","id":1,"method":"move","params":{{"move":"{text}"}}}}"#
            )?;
        }
    }
    Ok(requests)
}

/// Sends all the requests without waiting, and counts the states that come back.
fn serve(program: &Path, requests: &[u8]) -> Outcome<u128> {
    let mut server =
        Command::new(program).arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
    let states = thread::scope(|scope| {
        scope.spawn(move || input.write_all(requests));
        let lines = BufReader::with_capacity(1 << 16, output).split(b'\n').map_while(Result::ok);
        lines.filter(|line| line.ends_with(b"}]}}")).count()
    });
    server.wait()?;
    if states == 0 { Err("no move was answered with a state".into()) } else { Ok(states as u128) }
}
