use std::{
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use bitply_perft::{Kind, Options, PerftError, Progress};
use pyo3::{prelude::*, types::PyDict};

use crate::{convert, errors};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Counts on another thread without the GIL. An exception from `poll` cancels the count.
fn interruptible<T: Send>(
    py: Python,
    poll: impl Fn(Python) -> PyResult<()> + Sync,
    count: impl FnOnce(&Progress) -> Result<T, PerftError> + Send,
) -> PyResult<T> {
    let progress = &Progress::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, outcome) = mpsc::channel();
            thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(count(progress)).is_ok())?;
            loop {
                match outcome.recv_timeout(POLL_INTERVAL) {
                    Ok(outcome) => return outcome.map_err(errors::perft),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(&poll).inspect_err(|_| progress.cancel())?
                    }
                    // The thread has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(errors::perft(PerftError::Cancelled));
                    }
                }
            }
        })
    })
}

fn whole<T: TryFrom<i64>>(name: &str, number: i64) -> PyResult<T> {
    number
        .try_into()
        .map_err(|_| errors::other("bad_argument", format!("{name} cannot be {number}")))
}

fn counter(
    root: &bitply_core::Position,
    depth: u32,
    threads: Option<i64>,
    hash_mib: Option<i64>,
) -> PyResult<bitply_perft::Counter> {
    let mut options = match hash_mib {
        Some(mib) => Options::new().hash_mib(whole("hash_mib", mib)?),
        None => Options::suited_to(root, depth),
    };
    if let Some(threads) = threads {
        options = options.threads(whole("threads", threads)?);
    }
    bitply_perft::Counter::new(options).map_err(errors::perft)
}

/// The number of sequences of `depth` legal moves from a FEN, a name or a `Position`.
///
/// By default it uses every core, and a cache that suits the depth. It releases the GIL, and Ctrl-C
/// stops it.
#[pyfunction]
#[pyo3(signature = (depth, fen=None, *, chess960=false, threads=None, hash_mib=None))]
pub fn perft(
    py: Python,
    depth: i64,
    fen: Option<&Bound<PyAny>>,
    chess960: bool,
    threads: Option<i64>,
    hash_mib: Option<i64>,
) -> PyResult<u128> {
    let (root, depth) = (convert::position(fen, chess960)?, whole("depth", depth)?);
    let counter = counter(&root, depth, threads, hash_mib)?;
    interruptible(py, |py| py.check_signals(), |progress| counter.count(&root, depth, progress))
}

/// `perft` for each first move, under its UCI text.
#[pyfunction]
#[pyo3(signature = (depth, fen=None, *, chess960=false, threads=None, hash_mib=None))]
pub fn divide<'py>(
    py: Python<'py>,
    depth: i64,
    fen: Option<&Bound<PyAny>>,
    chess960: bool,
    threads: Option<i64>,
    hash_mib: Option<i64>,
) -> PyResult<Bound<'py, PyDict>> {
    let (root, depth) = (convert::position(fen, chess960)?, whole("depth", depth)?);
    let counter = counter(&root, depth, threads, hash_mib)?;
    let (counts, by_move) = (
        interruptible(
            py,
            |py| py.check_signals(),
            |progress| counter.divide(&root, depth, progress),
        )?,
        PyDict::new(py),
    );
    counts.into_iter().try_for_each(|(mv, nodes)| by_move.set_item(&*root.uci(mv), nodes))?;
    Ok(by_move)
}

/// A Dask worker's threads and cache.
#[pyclass(module = "bitply._native", frozen)]
pub struct Counter(bitply_perft::Counter);

#[pymethods]
impl Counter {
    #[new]
    fn new(fen: &str, depth: u32, threads: i64, hash_mib: Option<i64>) -> PyResult<Counter> {
        counter(&convert::read_fen(fen, true)?, depth, Some(threads), hash_mib).map(Counter)
    }

    #[getter]
    fn hash_mib(&self) -> u64 {
        self.0.hash_mib()
    }

    /// Counts each FEN, and stops if `poll` raises.
    fn count_each(
        &self,
        py: Python,
        fens: Vec<String>,
        depth: u32,
        poll: Py<PyAny>,
    ) -> PyResult<Vec<u128>> {
        let roots =
            fens.iter().map(|fen| convert::read_fen(fen, true)).collect::<PyResult<Vec<_>>>()?;
        interruptible(
            py,
            |py| poll.call0(py).map(drop),
            |progress| self.0.count_each(&roots, depth, progress),
        )
    }
}

/// The journal of `bitply perft --checkpoint`, for the Dask driver.
#[pyclass(module = "bitply._native")]
pub struct Journal(Option<bitply_perft::Journal>);

impl Journal {
    fn open(&mut self) -> PyResult<&mut bitply_perft::Journal> {
        self.0.as_mut().ok_or_else(|| errors::other("bad_argument", "the journal is closed"))
    }
}

#[pymethods]
impl Journal {
    #[new]
    fn new(path: PathBuf, root: &Bound<PyAny>, depth: i64) -> PyResult<Journal> {
        let (root, depth) = (convert::position(Some(root), false)?, whole("depth", depth)?);
        Ok(Journal(Some(
            bitply_perft::Journal::open(path, &root, depth, Kind::Nodes).map_err(errors::perft)?,
        )))
    }

    fn units(&mut self) -> PyResult<usize> {
        Ok(self.open()?.units())
    }

    fn unit_depth(&mut self) -> PyResult<u32> {
        Ok(self.open()?.unit_depth())
    }

    fn pending(&mut self) -> PyResult<Vec<(usize, String)>> {
        let pending = self.open()?.pending();
        Ok(pending
            .map(|(unit, position)| (unit, position.fen().with_castling_files().to_string()))
            .collect())
    }

    fn record(&mut self, unit: usize, nodes: u128) -> PyResult<()> {
        self.open()?.record_nodes(unit, nodes).map_err(errors::perft)
    }

    fn finish(&mut self) -> PyResult<u128> {
        Ok(self.open()?.finish().map_err(errors::perft)?.nodes())
    }

    /// Gives up the lock on the file.
    fn close(&mut self) {
        self.0 = None;
    }
}
