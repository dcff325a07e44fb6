//! Writing a suite for positions that have no counts yet.

use std::io::{self, Read, Write};

use bitply_core::{Ruleset, Variant, epd};
use bitply_debug::sent_fen;
use bitply_perft::suite::ruleset_of_epd;
use bitply_protocol::json::Decimal;
use bitply_text::{Line, Lines, Normalized, TOO_LONG};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

use super::{Args, PIPED, source::GrowingCounter};
use crate::{
    failure::{Failure, Verdict},
    format::complain,
    output::Output,
    position_args::read_position,
};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    fen: &'a str,
    chess960: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'static str>,
    depth: u32,
    nodes: Decimal,
}

struct Generator<'a, W> {
    counter: GrowingCounter<'a>,
    out: &'a mut Output<W>,
    depth: u32,
    ruleset: Ruleset,
    as_json: bool,
    written: u64,
    verdict: Verdict,
}

pub fn run(
    args: &Args,
    depth: u32,
    as_json: bool,
    out: &mut Output<impl Write>,
) -> Result<Verdict, Failure> {
    let mut generator = Generator {
        counter: GrowingCounter::new(&args.tuning)?,
        out,
        depth,
        ruleset: Ruleset::new(args.rules.variant, args.chess960),
        as_json,
        written: 0,
        verdict: Verdict::Passed,
    };
    // The array is written as it grows, since its counts may take hours.
    if as_json {
        CompactFormatter.begin_array(generator.out)?;
    }
    for path in &args.files {
        if generator.out.is_closed() {
            break;
        }
        let file = path.display().to_string();
        match args.encoding.open(path, PIPED) {
            Ok(input) => generator.take_file(&file, input)?,
            Err(error) => generator.refuse(&file, &format!("cannot open the file: {error}")),
        }
    }
    if as_json {
        CompactFormatter.end_array(generator.out)?;
        writeln!(generator.out)?;
    }
    generator.out.flush()?;
    // The suite is the whole point of the run, so a run that could not write all of it has failed.
    Ok(if generator.out.is_closed() { generator.verdict.unfinished() } else { generator.verdict })
}

impl<W: Write> Generator<'_, W> {
    fn refuse(&mut self, place: &str, message: &str) {
        complain(&format!("{place}: {message}"));
        self.verdict = Verdict::BadInput;
    }

    fn take_file(&mut self, file: &str, input: impl Read) -> io::Result<()> {
        let mut lines = Lines::new(Normalized::new(input));
        let mut is_empty = true;
        for number in 1.. {
            let cause = match lines.next_line() {
                _ if self.out.is_closed() => return Ok(()),
                Ok(None) => break,
                Ok(Some(Line::Text(bytes))) => {
                    let text = String::from_utf8_lossy(bytes);
                    if !text.trim().is_empty() && !text.trim().starts_with('#') {
                        is_empty = false;
                        self.take_line(file, number, &text)?;
                    }
                    continue;
                }
                Ok(Some(Line::TooLong)) => TOO_LONG.into(),
                Err(error) => error.to_string(),
            };
            self.refuse(
                &format!("{file}:{number}"),
                &format!("{cause}; nothing after it was read"),
            );
            return Ok(());
        }
        if is_empty {
            self.refuse(file, "the file has no positions");
        }
        Ok(())
    }

    fn take_line(&mut self, file: &str, number: u64, text: &str) -> io::Result<()> {
        let counted = ruleset_of_epd(text, self.ruleset)
            .map_err(|message| Failure::new("bad_fen", message))
            .and_then(|ruleset| read_position(text, ruleset))
            .and_then(|position| {
                let counts = (1..=self.depth)
                    .map(|depth| self.counter.count(file, number, &position, depth));
                Ok((counts.collect::<Result<Vec<_>, _>>()?, position))
            });
        let (counts, position) = match counted {
            Ok(counted) => counted,
            Err(failure) => {
                self.refuse(&format!("{file}:{number}"), &failure.into_message());
                return Ok(());
            }
        };
        let fen = sent_fen(&position);
        let id = epd::operations(epd::split_fen(text).1, ';')
            .find(|operation| operation.opcode() == "id");
        let counts = (1..).zip(counts);
        let variant = (position.variant() != Variant::Chess).then_some(position.variant().name());
        if self.as_json {
            let id = id.map(|id| id.operands().trim_matches('"'));
            let chess960 = position.is_chess960();
            for (depth, nodes) in counts {
                CompactFormatter.begin_array_value(self.out, self.written == 0)?;
                serde_json::to_writer(
                    &mut *self.out,
                    &Row { id, fen: &fen, chess960, variant, depth, nodes: Decimal(nodes) },
                )?;
                self.written += 1;
            }
        } else {
            let mut operations: Vec<_> =
                counts.map(|(depth, nodes)| format!(";D{depth} {nodes}")).collect();
            operations.extend(variant.map(|name| format!(";variant {name}")));
            // Otherwise the FEN's castling files say so.
            if position.is_chess960() && position.castling_rooks().is_empty() {
                operations.push(";chess960 true".into());
            }
            operations.extend(id.map(|id| format!(";id {}", id.operands())));
            writeln!(self.out, "{fen} {}", operations.join(" "))?;
        }
        self.out.flush()
    }
}
