use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

use serde_json::Value;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

pub fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bitply"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a long run, and kills it once it has written the line with this index to standard error.
pub fn error_line_of_long_run(args: &[&str], index: usize) -> String {
    let mut child = spawn(args);
    let line = BufReader::new(child.stderr.take().unwrap()).lines().nth(index);
    child.kill().unwrap();
    child.wait().unwrap();
    line.unwrap().unwrap()
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

pub fn bitply_with_input(args: &[&str], input: &str) -> Run {
    let mut child = spawn(args);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child)
}

pub fn bitply(args: &[&str]) -> Run {
    finish(spawn(args))
}

/// Splits a command line at its spaces.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Waits for something that another process does. The limit only keeps a failure from hanging.
pub fn wait_until(mut happened: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !happened() {
        assert!(started.elapsed().as_secs() < 30, "it did not happen");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}
