//! The outcome of a sweep, for a person or as JSON.

use std::io::{self, Write};

use bitply_core::{Color, Position};
use bitply_debug::{Engine, Finding, Kind, sent_fen};
use bitply_protocol::json::Decimal;
use serde::Serialize;

use super::sweep::Outcome;
use crate::{
    diagram,
    failure::ErrorFields,
    format::{
        BAD, GOOD, STRONG, complain, counted, field, json_line, pasteable, printable, rate,
        wrapped_field,
    },
};

#[derive(Serialize)]
struct OutcomeObject<'a> {
    agree: bool,
    #[serde(flatten)]
    agreement: Option<Agreement>,
    /// The first finding, with or without `--all`.
    #[serde(flatten)]
    finding: Option<FindingObject<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<Vec<FindingObject<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorFields<'a>>,
    perft_command: Option<&'a str>,
}

#[derive(Serialize)]
struct Agreement {
    positions: usize,
    checked: u64,
    depth: u32,
    nodes_per_second: u64,
}

#[derive(Serialize)]
struct FindingObject<'a> {
    kind: &'static str,
    root: String,
    moves: Vec<String>,
    fen: String,
    chess960: bool,
    variant: &'static str,
    #[serde(rename = "move")]
    culprit: Option<&'a str>,
    inferred: bool,
    missing: Vec<&'a str>,
    extra: Vec<&'a str>,
    reason: &'a str,
    depth: u32,
    reproduce: String,
    #[serde(flatten)]
    totals: Option<Totals>,
}

#[derive(Serialize)]
struct Totals {
    actual: Decimal,
    expected: Decimal,
    legal: Vec<String>,
}

pub fn write_json(
    out: &mut impl Write,
    outcome: &Outcome,
    engine: &Engine,
    lists_all: bool,
) -> io::Result<()> {
    let Outcome { findings, failure, positions, checked, depth } = outcome;
    let (nodes, time) = engine.largest_count();
    let objects = || findings.iter().map(|finding| finding_object(finding, engine));
    let object = OutcomeObject {
        agree: findings.is_empty(),
        agreement: findings.is_empty().then(|| Agreement {
            positions: *positions,
            checked: *checked,
            depth: *depth,
            nodes_per_second: (nodes as f64 / time.as_secs_f64()) as u64,
        }),
        finding: objects().next(),
        findings: lists_all.then(|| objects().collect()),
        error: failure.as_ref().map(|error| ErrorFields::new(error.code, &error.message)),
        perft_command: engine.perft_command(),
    };
    json_line(out, &object)
}

fn finding_object<'a>(finding: &'a Finding, engine: &Engine) -> FindingObject<'a> {
    let Finding { kind, path, repro, text, reason, evidence } = finding;
    let totals = evidence.totals.map(|(actual, expected)| Totals {
        actual: Decimal(actual),
        expected: Decimal(expected),
        legal: legal_moves(&path.position()),
    });
    FindingObject {
        kind: kind.code(),
        root: sent_fen(&path.root),
        moves: path.moves.iter().map(|&(mv, _)| path.root.uci(mv).to_string()).collect(),
        fen: sent_fen(&path.position()),
        chess960: path.root.is_chess960(),
        variant: path.root.variant().name(),
        culprit: text.as_deref(),
        inferred: evidence.is_inferred(),
        missing: evidence.missing(),
        extra: evidence.extra(),
        reason,
        depth: path.depth,
        reproduce: engine.debug_command(repro),
        totals,
    }
}

pub fn write_text(
    out: &mut impl Write,
    outcome: &Outcome,
    engine: &Engine,
    was_random: bool,
) -> io::Result<()> {
    for (index, finding) in outcome.findings.iter().enumerate() {
        write!(out, "{}", if index == 0 { "" } else { "\n" })?;
        write_finding(out, finding, engine)?;
    }
    if let Some(error) = &outcome.failure {
        complain(&error.message);
    }
    if !outcome.findings.is_empty() {
        return Ok(());
    }
    let counts = counted(outcome.checked, "count");
    let positions = counted(outcome.positions as u64, "position");
    let depth = outcome.depth;
    let wider = if was_random { "another --seed" } else { "--random 1000" };
    writeln!(
        out,
        "{GOOD}No difference{GOOD:#} in {counts} of {positions}, up to depth {depth}. --depth looks deeper, and {wider} wider."
    )?;
    let (nodes, time) = engine.largest_count();
    let speed = rate(nodes, time.as_secs_f64());
    writeln!(out, "Its largest count, of {}, ran at {speed}.", counted(nodes as u64, "node"))
}

fn write_finding(out: &mut impl Write, finding: &Finding, engine: &Engine) -> io::Result<()> {
    let Finding { kind, path, repro, text, reason, evidence } = finding;
    let position = path.position();
    let generator =
        if evidence.may_be_fen_reader { "Generator or FEN reader" } else { "Generator" };
    let (part, symptom) = match kind {
        Kind::MissingMove => (generator, "is missing"),
        Kind::IllegalMove => (generator, "is generated"),
        Kind::DuplicateMove => (generator, "is generated twice"),
        Kind::WrongCount => (generator, "of moves is wrong"),
        Kind::Fen => ("FEN reader", "goes wrong only when the position is given as a FEN"),
        Kind::PositionMoves => ("Position command", "is not played right"),
        Kind::State => ("Make", "goes wrong after earlier moves"),
        Kind::Unmake => ("Unmake", "goes wrong within a count"),
        Kind::MakeOrUnmake => ("Make or unmake", "goes wrong within a count"),
    };
    let culprit = printable(text.as_deref().unwrap_or("the total"));
    let source = if evidence.is_inferred() { " (inferred from totals)" } else { "" };
    writeln!(out, "{BAD}{part} fault:{BAD:#} {STRONG}{culprit}{STRONG:#} {symptom}{source}\n")?;
    diagram::draw(out, &position, path.moves.last().map(|&(mv, _)| mv), Color::White)?;
    writeln!(out)?;
    field(out, "Position", sent_fen(&position))?;
    if !path.moves.is_empty() {
        let root = sent_fen(&path.root);
        field(out, "Reached", format_args!("by {} from {root}", path.move_texts()))?;
    }
    wrapped_field(out, "Why", reason.split(' ').map(printable))?;
    if evidence.wrong_moves.len() > 1 {
        wrapped_field(out, "Missing", evidence.missing().into_iter().map(printable))?;
        wrapped_field(out, "Extra", evidence.extra().into_iter().map(printable))?;
    }
    if text.is_none() {
        wrapped_field(out, "Legal", legal_moves(&position))?;
    }
    for (index, line) in engine.transcript(repro).iter().enumerate() {
        field(out, if index == 0 { "Ask it" } else { "" }, printable(line))?;
    }
    field(out, "Reproduce", pasteable(&engine.debug_command(repro)))
}

fn legal_moves(position: &Position) -> Vec<String> {
    let mut texts: Vec<_> =
        position.legal_moves().into_iter().map(|mv| position.uci(mv).to_string()).collect();
    texts.sort();
    texts
}
