//! The counter behind `bitply._perft` and the Dask workers.

use bitply_core::Position;
use bitply_perft::{Adapter, Backend, Kind, Options, PerftError, Progress, Stats, Tally};
use pyo3::prelude::*;

use crate::{convert::whole, errors, interrupt::interruptible, position};

#[derive(FromPyObject)]
pub enum AdapterChoice {
    #[pyo3(annotation = "int")]
    Number(i64),
    #[pyo3(annotation = "str")]
    Name(String),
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

/// The number of graphics cards that should each get a worker. They come first among the adapters.
#[pyfunction]
pub fn card_count(py: Python) -> usize {
    py.detach(|| Adapter::cards_for_workers(&Adapter::all()))
}

/// The position to count, unless the back end cannot count its variant.
#[pyfunction]
pub fn check_count(
    fen: Option<&Bound<PyAny>>,
    chess960: bool,
    variant: Option<&str>,
    backend: &str,
) -> PyResult<position::Position> {
    let root = position::resolve(fen, chess960, variant)?;
    self::backend(backend)?.check_variant(root.position().variant()).map_err(errors::perft)?;
    Ok(root.into())
}

/// Each under its name, nodes first.
type Figures = Vec<(&'static str, u128)>;

fn figures(nodes: u128, stats: Option<Stats>) -> Figures {
    stats.map_or(vec![("nodes", nodes)], |stats| stats.fields().collect())
}

fn kind(stats: bool) -> Kind {
    if stats { Kind::Stats } else { Kind::Nodes }
}

/// Threads and a cache, for one position and depth.
#[pyclass(module = "bitply._native", frozen)]
pub struct Counter {
    inner: bitply_perft::Counter,
    root: Position,
    depth: u32,
}

impl Counter {
    fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&Progress) -> Result<T, PerftError> + Send,
    ) -> PyResult<T> {
        interruptible(py, |py| py.check_signals(), job)
    }
}

#[pymethods]
impl Counter {
    #[new]
    #[pyo3(signature = (depth, fen, chess960, variant, threads, hash_mib, backend, adapter, seed, most_mib=None))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        py: Python,
        depth: i64,
        fen: Option<&Bound<PyAny>>,
        chess960: bool,
        variant: Option<&str>,
        threads: Option<i64>,
        hash_mib: Option<i64>,
        backend: &str,
        adapter: Option<AdapterChoice>,
        seed: i128,
        most_mib: Option<u64>,
    ) -> PyResult<Counter> {
        let root = check_count(fen, chess960, variant, backend)?.current().clone();
        let depth = whole("depth", depth)?;
        let mut options = match hash_mib {
            Some(mib) => Options::new().hash_mib(whole("hash_mib", mib)?),
            None => Options::suited_to(&root, depth),
        };
        options = options.backend(self::backend(backend)?).seed(whole("seed", seed)?).keep_device();
        if let Some(mib) = most_mib {
            options = options.hash_within_mib(mib);
        }
        if let Some(threads) = threads {
            options = options.threads(whole("threads", threads)?);
        }
        options = match adapter {
            Some(AdapterChoice::Number(number)) => options.adapter(&number.to_string()),
            Some(AdapterChoice::Name(name)) => options.adapter(&name),
            None => options,
        };
        // Opening an adapter takes a while.
        let inner = py.detach(|| bitply_perft::Counter::new(options)).map_err(errors::perft)?;
        Ok(Counter { inner, root, depth })
    }

    #[getter]
    fn adapter(&self) -> Option<String> {
        self.inner.adapter().map(Adapter::to_string)
    }

    #[getter]
    fn is_on_software(&self) -> bool {
        self.inner.adapter().is_some_and(Adapter::is_software)
    }

    fn count(&self, py: Python) -> PyResult<u128> {
        self.run(py, |progress| self.inner.count(&self.root, self.depth, progress))
    }

    fn divide(&self, py: Python, stats: bool) -> PyResult<Vec<(String, Figures)>> {
        let tally = self
            .run(py, |progress| self.inner.tally(&self.root, self.depth, kind(stats), progress))?;
        let rows = tally.by_move().iter().enumerate().map(|(index, &(mv, nodes))| {
            let stats = tally.stats_by_move().map(|by_move| by_move[index].1);
            (self.root.uci(mv).to_string(), figures(nodes, stats))
        });
        Ok(rows.collect())
    }

    fn each_depth(&self, py: Python, stats: bool) -> PyResult<Vec<Figures>> {
        let count = |progress: &Progress| {
            self.inner.tally_each_depth(&self.root, self.depth, kind(stats), progress)
        };
        let row = |tally: &Tally| figures(tally.nodes(), tally.stats());
        Ok(self.run(py, count)?.iter().map(row).collect())
    }

    fn unique_positions(&self, py: Python) -> PyResult<Vec<u64>> {
        self.run(py, |progress| self.inner.unique_positions(&self.root, self.depth, progress))
    }

    fn estimate(&self, py: Python, samples: i64) -> PyResult<(f64, f64)> {
        let samples = whole("samples", samples)?;
        let estimate = self
            .run(py, |progress| self.inner.estimate(&self.root, self.depth, samples, progress))?;
        Ok((estimate.mean(), estimate.standard_error()))
    }

    /// Counts each FEN, and stops if `poll` raises.
    fn count_each(
        &self,
        py: Python,
        fens: Vec<String>,
        depth: u32,
        poll: Py<PyAny>,
    ) -> PyResult<Vec<u128>> {
        let roots = fens
            .iter()
            .map(|fen| self.root.variant().read_position(fen, true).map_err(errors::fen))
            .collect::<PyResult<Vec<_>>>()?;
        interruptible(
            py,
            |py| poll.call0(py).map(drop),
            |progress| self.inner.count_each(&roots, depth, progress),
        )
    }
}
