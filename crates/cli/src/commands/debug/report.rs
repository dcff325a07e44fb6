//! A finding, for a person or as JSON.

use std::io::{self, Write};

use bitply_core::{Color, Position};
use bitply_debug::{Finding, Kind, Subject, sent_fen};
use bitply_protocol::json::Decimal;
use serde::Serialize;

use crate::{
    diagram,
    format::{BAD, STRONG, field, json_line, printable, wrapped_field},
};

#[derive(Serialize)]
struct FindingObject<'a> {
    agree: bool,
    kind: &'static str,
    root: String,
    moves: Vec<String>,
    fen: String,
    chess960: bool,
    variant: &'static str,
    #[serde(rename = "move")]
    culprit: Option<&'a str>,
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

pub fn write_json(out: &mut impl Write, finding: &Finding, subject: &Subject) -> io::Result<()> {
    let Finding { kind, path, repro, text, reason, evidence } = finding;
    let totals = evidence.totals.map(|(actual, expected)| Totals {
        actual: Decimal(actual),
        expected: Decimal(expected),
        legal: legal_moves(&path.position()),
    });
    let object = FindingObject {
        agree: false,
        kind: kind.code(),
        root: sent_fen(&path.root),
        moves: path.moves.iter().map(|&(mv, _)| path.root.uci(mv).to_string()).collect(),
        fen: sent_fen(&path.position()),
        chess960: path.root.is_chess960(),
        variant: path.root.variant().name(),
        culprit: text.as_deref(),
        missing: evidence.missing(),
        extra: evidence.extra(),
        reason,
        depth: path.depth,
        reproduce: subject.debug_command(repro),
        totals,
    };
    json_line(out, &object)
}

pub fn write_text(out: &mut impl Write, finding: &Finding, subject: &Subject) -> io::Result<()> {
    let Finding { kind, path, repro, text, reason, evidence } = finding;
    let position = path.position();
    let (part, symptom) = match kind {
        Kind::MissingMove => ("Generator", "is missing"),
        Kind::IllegalMove => ("Generator", "is generated"),
        Kind::DuplicateMove => ("Generator", "is generated twice"),
        Kind::WrongCount => ("Generator", "of moves is wrong"),
        Kind::State => ("Make", "goes wrong after earlier moves"),
        Kind::Unmake => ("Unmake", "goes wrong within a count"),
        Kind::MakeOrUnmake => ("Make or unmake", "goes wrong within a count"),
    };
    let culprit = printable(text.as_deref().unwrap_or("the total"));
    writeln!(out, "{BAD}{part} fault:{BAD:#} {STRONG}{culprit}{STRONG:#} {symptom}\n")?;
    diagram::draw(out, &position, path.moves.last().map(|&(mv, _)| mv), Color::White)?;
    writeln!(out)?;
    field(out, "Position", sent_fen(&position))?;
    if !path.moves.is_empty() {
        let root = sent_fen(&path.root);
        field(out, "Reached", format_args!("by {} from {root}", path.move_texts()))?;
    }
    wrapped_field(out, "Why", reason.split(' ').map(String::from))?;
    if evidence.wrong_moves.len() > 1 {
        wrapped_field(out, "Missing", evidence.missing().into_iter().map(printable))?;
        wrapped_field(out, "Extra", evidence.extra().into_iter().map(printable))?;
    }
    if text.is_none() {
        wrapped_field(out, "Legal", legal_moves(&position))?;
    }
    for (index, line) in subject.request(repro).iter().enumerate() {
        field(out, if index == 0 { "Ask it" } else { "" }, printable(line))?;
    }
    field(out, "Reproduce", printable(&subject.debug_command(repro)))
}

fn legal_moves(position: &Position) -> Vec<String> {
    let mut texts: Vec<_> =
        position.legal_moves().into_iter().map(|mv| position.uci(mv).to_string()).collect();
    texts.sort();
    texts
}
