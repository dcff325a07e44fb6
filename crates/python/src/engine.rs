//! The UCI client, for `bitply.engine`. It waits without the GIL, and Ctrl-C ends a wait.

use std::{
    ffi::OsString,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bitply_uci::{Error, Info, Launch, Request, Score, Slot};
use pyo3::prelude::*;

use crate::{
    errors::{self, class::EngineError},
    moves::Move,
    position::Position,
    shared_move::SharedMove,
};

/// About 30 years, which stands for any longer wait.
const LONGEST_SECONDS: f64 = 1e9;

type Options = Vec<(String, Option<String>)>;
/// The exception of a signal, until the wait that it ended has returned.
type Raised = Arc<Mutex<Option<PyErr>>>;

/// The fields of `bitply.engine.Line`, but for the evaluation.
#[derive(IntoPyObject)]
struct Line {
    moves: Vec<SharedMove>,
    depth: u64,
    centipawns: Option<i64>,
    mate: Option<i64>,
    rank: u64,
    selective_depth: Option<u64>,
    nodes: Option<u64>,
    nodes_per_second: Option<u64>,
    seconds: Option<f64>,
    wdl: Option<(u64, u64, u64)>,
}

impl Line {
    fn new(info: Info, position: &bitply_core::Position) -> Line {
        let Info { depth, rank, selective_depth, nodes, nodes_per_second, .. } = info;
        let (centipawns, mate) = match info.score {
            Score::Centipawns(centipawns) => (Some(centipawns), None),
            Score::Mate(moves) => (None, Some(moves)),
        };
        let moves = info.moves.iter().map(|&mv| SharedMove::new(mv, position)).collect();
        let seconds = info.milliseconds.map(|milliseconds| milliseconds as f64 / 1000.0);
        let wdl = info.wdl.map(Into::into);
        Line {
            moves,
            depth,
            centipawns,
            mate,
            rank,
            selective_depth,
            nodes,
            nodes_per_second,
            seconds,
            wdl,
        }
    }
}

/// A position, the numbers of `go`, the most seconds, the number of lines, and the root moves.
type Asked<'py> =
    (PyRef<'py, Position>, Vec<(String, u64)>, Option<f64>, usize, Vec<Bound<'py, PyAny>>);

fn request((position, limits, seconds, lines, root_moves): Asked) -> PyResult<Request> {
    let mut moves = Vec::new();
    for value in &root_moves {
        let mv = Move::resolve(value, position.current())?;
        position.current().clone().play(mv).map_err(errors::refused)?;
        if mv.is_null() {
            return Err(errors::other("bad_argument", "a root move cannot be a null move"));
        }
        moves.extend((!moves.contains(&mv)).then_some(mv));
    }
    Ok(Request {
        line: position.line.clone(),
        limits,
        time: seconds.map(duration),
        lines,
        root_moves: moves,
    })
}

fn duration(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_SECONDS))
}

fn exception(raised: &Raised, Error { code, message }: Error) -> PyErr {
    let signal = raised.lock().unwrap_or_else(PoisonError::into_inner).take();
    signal.unwrap_or_else(|| EngineError::new_err((message, code)))
}

#[pyclass(module = "bitply._native", frozen)]
pub struct Client {
    client: Mutex<bitply_uci::Client>,
    slot: Slot,
    raised: Raised,
    #[pyo3(get)]
    name: Option<String>,
}

impl Client {
    fn with<T: Send>(
        &self,
        py: Python,
        act: impl FnOnce(&mut bitply_uci::Client) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.check_owner()?;
        let outcome =
            py.detach(|| act(&mut self.client.lock().unwrap_or_else(PoisonError::into_inner)));
        outcome.map_err(|error| exception(&self.raised, error))
    }
}

#[pymethods]
impl Client {
    #[new]
    fn new(
        py: Python,
        words: Vec<OsString>,
        options: Options,
        timeout: f64,
        folder: Option<PathBuf>,
    ) -> PyResult<Client> {
        let raised = Raised::default();
        let signal = raised.clone();
        let is_interrupted = move || {
            let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) else {
                return false;
            };
            *signal.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            true
        };
        let launch = Launch {
            words,
            folder,
            timeout: duration(timeout),
            is_interrupted: Some(Arc::new(is_interrupted)),
            ..Launch::default()
        };
        let client = py.detach(|| bitply_uci::Client::start(&launch, &options));
        let client = client.map_err(|error| exception(&raised, error))?;
        Ok(Client {
            name: client.name().map(String::from),
            client: client.into(),
            slot: launch.slot,
            raised,
        })
    }

    fn check_owner(&self) -> PyResult<()> {
        let message = "this engine belongs to the parent process; start one in each process";
        self.slot
            .is_ours()
            .then_some(())
            .ok_or_else(|| EngineError::new_err((message, "engine_closed")))
    }

    fn configure(&self, py: Python, options: Options) -> PyResult<()> {
        self.with(py, |client| client.configure(&options))
    }

    fn new_game(&self, py: Python) -> PyResult<()> {
        self.with(py, bitply_uci::Client::new_game)
    }

    /// The move, the move to ponder on, and the lines.
    fn search(
        &self,
        py: Python,
        asked: Asked,
    ) -> PyResult<(SharedMove, Option<SharedMove>, Vec<Line>)> {
        let request = request(asked)?;
        let outcome = self.with(py, |client| client.search(&request))?;
        let position = request.line.position();
        let shared = |mv| SharedMove::new(mv, position);
        let lines = outcome.lines.into_iter().map(|info| Line::new(info, position));
        Ok((shared(outcome.best), outcome.ponder.map(shared), lines.collect()))
    }

    fn begin(&self, py: Python, asked: Asked) -> PyResult<()> {
        let request = request(asked)?;
        self.with(py, |client| client.begin(&request))
    }

    fn next_line(&self, py: Python, position: PyRef<Position>) -> PyResult<Option<Line>> {
        let info = self.with(py, bitply_uci::Client::next_line)?;
        Ok(info.map(|info| Line::new(info, position.current())))
    }

    fn stop(&self, py: Python) -> PyResult<()> {
        self.with(py, bitply_uci::Client::stop)
    }

    /// An engine that another thread is waiting for is killed at once.
    fn close(&self, py: Python) -> PyResult<()> {
        py.detach(|| match self.slot.is_ours().then(|| self.client.try_lock()) {
            Some(Ok(mut client)) => client.close(),
            _ => self.slot.kill(),
        });
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    fn kill(&self) {
        self.slot.kill();
    }
}
