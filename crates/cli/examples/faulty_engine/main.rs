//! An engine with a planted bug, for the tests of `bitply debug` and for trying it out:
//! `faulty_engine BUG[,STYLE...]` speaks UCI, and with `DEPTH FEN [MOVES]` after that it is a
//! perftree script. In the style `console` it takes `setboard FEN` and `perft DEPTH`.

mod bugs;
mod styles;

use std::{
    cell::RefCell,
    io::{self, BufRead, Write},
    time::Duration,
};

struct Engine {
    quirks: Vec<String>,
    requests: u32,
    /// A count that is held back until the `isready` after the next, as if a thread had not flushed it.
    unflushed: RefCell<Vec<String>>,
}

impl Engine {
    fn has(&self, quirk: &str) -> bool {
        self.quirks.iter().any(|own| own == quirk)
    }

    fn converse(&mut self) {
        let is_console = self.has("console");
        let position = if is_console { "setboard " } else { "position " };
        let perft = match is_console {
            true => "perft ",
            false if self.has("loud") => "divide ",
            false if self.has("searches") || self.has("takes-fen") => "perft ",
            false if self.has("perft-depth") => "perft depth ",
            false if self.has("no-perft") => "count ",
            false => "go perft ",
        };
        let mut board = self.read_board("startpos", "");
        let mut due: Vec<String> = Vec::new();
        // Whether an `isready` that was sent before `uciok` is still to be dropped.
        let mut is_deaf = false;
        println!("Faulty Engine 1.0");
        for line in io::stdin().lock().lines().map_while(Result::ok) {
            if is_console {
                assert!(line != "uci" && line != "isready" || self.has("patient"));
                print!("Faulty: ");
                io::stdout().flush().unwrap();
            }
            if let Some(rest) = line.strip_prefix(position) {
                let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
                if !self.has("ignores-fen") {
                    let fen = fen.trim_start_matches("fen ");
                    board =
                        self.read_board(fen, if self.has("ignores-moves") { "" } else { moves });
                }
            } else if let Some(rest) = line.strip_prefix(perft) {
                assert!(self.has("ucinewgame") || is_console);
                self.requests += 1;
                let (depth, fen) = rest.split_once(' ').unwrap_or((rest, "kiwipete"));
                let counted =
                    if self.has("takes-fen") { self.read_board(fen, "") } else { board.clone() };
                self.report(counted, depth.parse().unwrap(), false);
            } else if line.starts_with("perft ") && self.has("perft-depth") {
                // It takes the number for some other argument, and counts to a depth of its own.
                self.report(board.clone(), 3, false);
            } else if let Some(quirk) = line.strip_prefix("setoption name Quirk value ") {
                self.quirks.push(quirk.into());
            } else if line.starts_with("go ") && self.has("searches") {
                // A search that prints nothing, reads nothing and never ends.
                std::thread::sleep(Duration::from_secs(60));
            } else {
                match line.as_str() {
                    "uci" | "isready" if is_console => println!("Unknown command: {line}"),
                    "uci" if self.has("crazyhouse") => {
                        println!("option name UCI_Variant type combo var crazyhouse\nuciok")
                    }
                    "uci" if self.has("late-uciok") => due.push("uciok".into()),
                    "uci" if self.has("deaf-at-first") => {
                        std::thread::sleep(Duration::from_millis(700));
                        is_deaf = true;
                        println!("uciok");
                    }
                    "isready" if is_deaf => is_deaf = false,
                    "uci" => println!("option name Quirk type string default none\nuciok"),
                    "ucinewgame" => self.quirks.push(line),
                    "isready" => {
                        due.drain(..).for_each(|line| println!("{line}"));
                        due = self.unflushed.take();
                        println!("readyok");
                    }
                    "quit" => return,
                    _ => println!("Unknown command"),
                }
            }
        }
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let quirks = arguments.first().into_iter().flat_map(|quirks| quirks.split(','));
    let mut engine = Engine {
        quirks: quirks.map(String::from).collect(),
        requests: 0,
        unflushed: RefCell::default(),
    };
    match &arguments[..] {
        _ if engine.has("sleeper") => std::thread::sleep(Duration::from_secs(60)),
        [_, depth, fen, moves @ ..] => {
            engine.report(engine.read_board(fen, &moves.join(" ")), depth.parse().unwrap(), true);
        }
        _ => engine.converse(),
    }
}
