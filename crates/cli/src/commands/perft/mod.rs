mod args;
mod count;
mod each;
mod estimate;
mod recheck;
mod report;
mod table;

use std::io::Write;

pub use args::Args;
use bitply_core::Variant;
use bitply_perft::PerftError;

use crate::failure::{Failure, Verdict};

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    // The counter would refuse too, but only after a journal or a long count had been started.
    if (args.stats || args.unique) && args.tuning.is_on_gpu() {
        let flag = if args.stats { "--stats" } else { "--unique" };
        let refusal =
            format!("the gpu back end cannot count {flag}; choose a CPU back end for that");
        return Err(Failure::new("unsupported_on_gpu", refusal));
    }
    if let Some((path, units)) = args.checkpoint.as_deref().zip(args.recheck) {
        return recheck::run(args, path, units, as_json, out);
    }
    let position = args.position.position()?;
    args.tuning.backend.check_variant(position.variant())?;
    if args.unique && position.variant() != Variant::Chess {
        return Err(PerftError::OnlyChess("--unique counts", position.variant()).into());
    }
    if args.unique && args.checkpoint.is_some() {
        let refusal = "--unique cannot resume from a --checkpoint, since a journal holds counts and not positions";
        return Err(Failure::new("usage", refusal));
    }
    if let Some(samples) = args.estimate {
        return estimate::run(args, &position, samples, as_json, out);
    }
    let mut rows = each::Rows::new(args, &position, as_json, out)?;
    let outcome = match count::run(args, position, |depth, row| rows.add(depth, row)) {
        Ok(outcome) => outcome,
        Err(failure) => return rows.end_with(failure),
    };
    if as_json {
        report::write_json(out, args, &outcome)
    } else {
        report::write_text(out, args, &outcome)
    }?;
    Ok(Verdict::Passed)
}
