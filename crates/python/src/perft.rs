use std::{
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use bitply_perft::{Adapter, Backend, Kind, Options, PerftError, Progress};
use pyo3::{exceptions::PyRuntimeWarning, prelude::*, types::PyDict};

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

/// The keyword arguments that say how to count.
struct Tuning<'a> {
    threads: Option<i64>,
    hash_mib: Option<i64>,
    backend: &'a str,
    adapter: Option<AdapterChoice>,
}

#[derive(FromPyObject)]
pub enum AdapterChoice {
    #[pyo3(annotation = "int")]
    Number(i64),
    #[pyo3(annotation = "str")]
    Name(String),
}

impl Tuning<'_> {
    fn counter(
        self,
        py: Python,
        root: &bitply_core::Position,
        depth: u32,
    ) -> PyResult<bitply_perft::Counter> {
        let mut options = match self.hash_mib {
            Some(mib) => Options::new().hash_mib(whole("hash_mib", mib)?),
            None => Options::suited_to(root, depth),
        };
        options = options.backend(backend(self.backend)?);
        if let Some(threads) = self.threads {
            options = options.threads(whole("threads", threads)?);
        }
        options = match self.adapter {
            Some(AdapterChoice::Number(number)) => options.adapter(&number.to_string()),
            Some(AdapterChoice::Name(name)) => options.adapter(&name),
            None => options,
        };
        // Opening an adapter takes a while.
        py.detach(|| bitply_perft::Counter::new(options)).map_err(errors::perft)
    }
}

fn backend(name: &str) -> PyResult<Backend> {
    if name == "auto" {
        return Ok(Backend::best());
    }
    Backend::ALL.iter().copied().find(|backend| backend.name() == name).ok_or_else(|| {
        let names: Vec<_> = Backend::ALL.iter().map(|backend| backend.name()).collect();
        let message = format!("backend cannot be {name:?}; there are auto, {}", names.join(", "));
        errors::other("bad_argument", message)
    })
}

/// A caller would otherwise take a software adapter's speed for a card's.
fn warn_of_software(py: Python, counter: &bitply_perft::Counter) -> PyResult<()> {
    if let Some(adapter) = counter.adapter().filter(|adapter| adapter.is_software()) {
        let warning = (format!("counting on {adapter}"), py.get_type::<PyRuntimeWarning>());
        py.import("warnings")?.call_method1("warn", warning)?;
    }
    Ok(())
}

/// The number of graphics cards, which come first among the adapters.
#[pyfunction]
pub fn card_count(py: Python) -> usize {
    py.detach(|| Adapter::all().iter().filter(|adapter| !adapter.is_software()).count())
}

/// The number of sequences of `depth` legal moves from a FEN, a name or a `Position`.
///
/// By default it uses every core, and a cache that suits the depth. It releases the GIL, and Ctrl-C
/// stops it. `backend="gpu"` counts on the best graphics card, or on the `adapter` of that number
/// or name.
#[pyfunction]
#[pyo3(signature = (depth, fen=None, *, chess960=false, threads=None, hash_mib=None, backend="auto", adapter=None))]
#[allow(clippy::too_many_arguments)]
pub fn perft(
    py: Python,
    depth: i64,
    fen: Option<&Bound<PyAny>>,
    chess960: bool,
    threads: Option<i64>,
    hash_mib: Option<i64>,
    backend: &str,
    adapter: Option<AdapterChoice>,
) -> PyResult<u128> {
    let root = convert::position(fen, chess960)?;
    let depth = whole("depth", depth)?;
    let counter = Tuning { threads, hash_mib, backend, adapter }.counter(py, &root, depth)?;
    warn_of_software(py, &counter)?;
    interruptible(py, |py| py.check_signals(), |progress| counter.count(&root, depth, progress))
}

/// `perft` for each first move, under its UCI text.
#[pyfunction]
#[pyo3(signature = (depth, fen=None, *, chess960=false, threads=None, hash_mib=None, backend="auto", adapter=None))]
#[allow(clippy::too_many_arguments)]
pub fn divide<'py>(
    py: Python<'py>,
    depth: i64,
    fen: Option<&Bound<PyAny>>,
    chess960: bool,
    threads: Option<i64>,
    hash_mib: Option<i64>,
    backend: &str,
    adapter: Option<AdapterChoice>,
) -> PyResult<Bound<'py, PyDict>> {
    let root = convert::position(fen, chess960)?;
    let depth = whole("depth", depth)?;
    let counter = Tuning { threads, hash_mib, backend, adapter }.counter(py, &root, depth)?;
    warn_of_software(py, &counter)?;
    let divide = |progress: &Progress| counter.divide(&root, depth, progress);
    let counts = interruptible(py, |py| py.check_signals(), divide)?;
    let by_move = PyDict::new(py);
    counts.into_iter().try_for_each(|(mv, nodes)| by_move.set_item(&*root.uci(mv), nodes))?;
    Ok(by_move)
}

/// A Dask worker's threads and cache.
#[pyclass(module = "bitply._native", frozen)]
pub struct Counter(bitply_perft::Counter);

#[pymethods]
impl Counter {
    #[new]
    fn new(
        py: Python,
        fen: &str,
        depth: u32,
        threads: i64,
        hash_mib: Option<i64>,
        backend: &str,
        adapter: Option<AdapterChoice>,
    ) -> PyResult<Counter> {
        let tuning = Tuning { threads: Some(threads), hash_mib, backend, adapter };
        tuning.counter(py, &convert::read_fen(fen, true)?, depth).map(Counter)
    }

    #[getter]
    fn adapter(&self) -> Option<String> {
        self.0.adapter().map(Adapter::to_string)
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
