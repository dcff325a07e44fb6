//! Which counts the engine is asked for, in which order, and which findings are kept.

use std::{
    collections::HashSet,
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use bitply_debug::{
    Engine, Error, FaultFinder, Finding, Kind, Query, random_positions, tricky_positions,
};
use bitply_perft::{Counter, Options, Progress};
use indicatif::{ProgressBar, ProgressFinish};

use super::Args;
use crate::{failure::Failure, progress::QUIET_START};

/// The deepest count without `--depth`.
const USUAL_DEPTH: u32 = 6;
/// Without `--depth`, the most nodes of one count: of a built-in position, a random one, and a given one.
const MOST_BUILT_IN_NODES: u128 = 200_000;
const MOST_RANDOM_NODES: u128 = 10_000;
const MOST_GIVEN_NODES: u128 = 5_000_000;
/// `--all` gives up on an engine that has crashed or talked nonsense this often.
const MOST_FAILURES: u32 = 10;

#[derive(Default)]
pub struct Outcome {
    /// One for each kind, in the order in which the kinds were met.
    pub findings: Vec<Finding>,
    /// With `--all`, the engine's first failure to answer.
    pub failure: Option<Error>,
    pub positions: usize,
    /// The counts that were right, and the greatest depth among them.
    pub checked: u64,
    pub depth: u32,
}

/// A count to ask for, with the number of its position, from 1.
type Request = (usize, Query);

pub fn run(args: &Args, given: Option<Query>, engine: &mut Engine) -> Result<Outcome, Failure> {
    let variant = args.position.rules.variant;
    let largest = given.as_ref().map_or(variant.startpos(), Query::position);
    let counter = Counter::new(Options::suited_to(&largest, args.depth.unwrap_or(0)))?;
    let most_nodes = match (&given, args.random) {
        (Some(_), _) => MOST_GIVEN_NODES,
        (None, Some(_)) => MOST_RANDOM_NODES,
        (None, None) => MOST_BUILT_IN_NODES,
    };
    let is_sweep = given.is_none();
    let tests_moves = given.as_ref().is_none_or(|query| !query.moves.is_empty());
    let (positions, requests) = requests(args, given)?;
    let mut finder = FaultFinder::new(engine, &counter);
    let mut outcome = Outcome { positions, ..Outcome::default() };
    let spinner = if args.progress { ProgressBar::hidden() } else { spinner() };
    let mut logged_at = None;
    // The positions that are not asked about any deeper: they are too large, or have shown a fault.
    let mut finished = HashSet::new();
    let mut failures = 0;
    for (number, query) in requests {
        let is_too_large = || {
            counter
                .count(&query.position(), query.depth, &Progress::new())
                .map(|nodes| nodes > most_nodes)
        };
        if finished.contains(&number) || args.depth.is_none() && is_too_large()? {
            finished.insert(number);
            continue;
        }
        let state = format!("depth {}, position {number} of {positions}", query.depth);
        if args.progress && logged_at.is_none_or(|at: Instant| at.elapsed() > QUIET_START) {
            let _ = writeln!(io::stderr(), "{state}");
            logged_at = Some(Instant::now());
        }
        spinner.set_message(state);
        let answer = finder.find(&query).and_then(|finding| match finding {
            Some(finding) => outcome.keep(finding, &mut finder).map(|()| false),
            None => Ok(true),
        });
        match answer {
            Ok(true) => {
                outcome.checked += 1;
                outcome.depth = outcome.depth.max(query.depth);
                continue;
            }
            Ok(false) if !args.all => return Ok(outcome),
            Ok(false) => {}
            Err(error) if !args.all => return Err(error.into()),
            Err(error) => {
                // Each further hang would cost a whole timeout.
                failures += if error.code == "engine_timeout" { MOST_FAILURES } else { 1 };
                outcome.failure.get_or_insert(error);
            }
        }
        finished.insert(number);
        if failures >= MOST_FAILURES {
            break;
        }
    }
    let kinds: Vec<_> = outcome.findings.iter().map(|finding| finding.kind).collect();
    if tests_moves && failures < MOST_FAILURES && !kinds.contains(&Kind::PositionMoves) {
        match finder.position_moves_fault(args.position.ruleset(), is_sweep) {
            Ok(finding) => outcome.findings.extend(finding),
            Err(error) => outcome.failure = outcome.failure.take().or(Some(error)),
        }
    }
    match outcome.failure {
        Some(error) if outcome.findings.is_empty() => Err(error.into()),
        _ => Ok(outcome),
    }
}

impl Outcome {
    /// Keeps a finding if it is the smallest of its kind, and a new process shows it again.
    fn keep(&mut self, finding: Finding, finder: &mut FaultFinder) -> Result<(), Error> {
        let kept = self.findings.iter_mut().find(|kept| kept.kind == finding.kind);
        if kept.as_ref().is_some_and(|kept| kept.size() <= finding.size()) {
            return Ok(());
        }
        finder.confirm(&finding)?;
        match kept {
            Some(kept) => *kept = finding,
            None => self.findings.push(finding),
        }
        Ok(())
    }
}

/// The number of positions, and the requests about them.
fn requests(
    args: &Args,
    given: Option<Query>,
) -> Result<(usize, Box<dyn Iterator<Item = Request>>), Error> {
    let ruleset = args.position.ruleset();
    let depths = 1..=args.depth.unwrap_or(USUAL_DEPTH);
    if let Some(count) = args.random {
        // One position at a time, so that the positions need not be stored.
        let positions = (1..=count as usize).zip(random_positions(ruleset, args.seed)?);
        let requests = positions.flat_map(move |(number, root)| {
            depths.clone().map(move |depth| (number, Query::new(root.clone(), depth)))
        });
        return Ok((count as usize, Box::new(requests)));
    }
    let starts = match given {
        Some(query) => vec![query],
        None => tricky_positions(ruleset)?.into_iter().map(|root| Query::new(root, 0)).collect(),
    };
    // Every position at depth 1 first, since a shallow fault is the easiest to debug.
    let count = starts.len();
    let requests = depths.flat_map(move |depth| {
        (1..).zip(starts.clone()).map(move |(number, start)| (number, start.at_depth(depth)))
    });
    Ok((count, Box::new(requests)))
}

fn spinner() -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}
