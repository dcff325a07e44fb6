//! Perft programs, run as whole processes.

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use bitply_benches::{Entrant, Outcome, race};

/// A command line and its standard input, with `{fen}` and `{depth}` still to fill in.
#[derive(Clone)]
pub struct Program {
    pub name: String,
    words: Vec<String>,
    input: &'static str,
    /// The count is the first number after the last of these in the output.
    marker: &'static str,
}

impl Program {
    fn new(name: &str, path: &Path, arguments: &str, marker: &'static str) -> Program {
        let words = [path.display().to_string()]
            .into_iter()
            .chain(arguments.split_whitespace().map(Into::into));
        Program { name: name.into(), words: words.collect(), input: "", marker }
    }

    pub fn bitply(name: &str, path: &Path, flags: &str) -> Program {
        Program::new(
            name,
            path,
            &format!("perft {{depth}} --fen {{fen}} --json {flags}"),
            "\"nodes\"",
        )
    }

    pub fn mperft(path: &Path, flags: &str) -> Program {
        Program::new(
            "MPerft 5.3",
            path,
            &format!("-n -q -f {{fen}} -d {{depth}} {flags}"),
            "\nperft {depth}:",
        )
    }

    pub fn stockfish(path: &Path) -> Program {
        let input = "position fen {fen}\ngo perft {depth}\nquit\n";
        Program { input, ..Program::new("Stockfish", path, "", "Nodes searched:") }
    }

    /// Reads `NAME=PATH ARGUMENTS`, for a program whose last line starts with the count.
    pub fn other(text: &str) -> Result<Program, &'static str> {
        let (name, command) = text.split_once('=').ok_or("write NAME=PATH ARGUMENTS")?;
        let (path, arguments) =
            command.split_once(' ').ok_or("the arguments must have {fen} and {depth}")?;
        Ok(Program::new(name, Path::new(path), arguments, "\n"))
    }

    fn entrant<'a>(&'a self, fen: &'a str, depth: u32) -> Entrant<'a> {
        (self.name.clone(), Box::new(move || self.count(fen, depth)))
    }

    fn count(&self, fen: &str, depth: u32) -> Outcome<u128> {
        let filled = |text: &str| text.replace("{fen}", fen).replace("{depth}", &depth.to_string());
        let mut child = Command::new(&self.words[0])
            .args(self.words[1..].iter().map(|word| filled(word)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        child.stdin.take().ok_or("no standard input")?.write_all(filled(self.input).as_bytes())?;
        let output = child.wait_with_output()?;
        let text = String::from_utf8_lossy(&output.stdout);
        let lines =
            text.trim().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let text: String = lines.map(|line| format!("\n{line}")).collect();
        let (_, after) = text.rsplit_once(&filled(self.marker)).ok_or("its output has no count")?;
        let after = after.replace(',', "");
        let digits =
            after.split(|symbol: char| !symbol.is_ascii_digit()).find(|digits| !digits.is_empty());
        Ok(digits.ok_or("its output has no count")?.parse()?)
    }
}

/// Returns the count that the programs agree on, and the seconds of each.
pub fn race_programs(
    programs: &[Program],
    fen: &str,
    depth: u32,
    rounds: u16,
) -> Outcome<(u128, Vec<f64>)> {
    let entrants = programs.iter().map(|program| program.entrant(fen, depth));
    race(&mut entrants.collect::<Vec<_>>(), rounds.into())
}
