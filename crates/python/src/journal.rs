use std::path::PathBuf;

use bitply_perft::Kind;
use pyo3::prelude::*;

use crate::{convert::whole, errors, position};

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
        let root = position::resolve(Some(root), false, None)?;
        let depth = whole("depth", depth)?;
        Ok(Journal(Some(
            bitply_perft::Journal::open(path, root.position(), depth, Kind::Nodes)
                .map_err(errors::perft)?,
        )))
    }

    fn units(&mut self) -> PyResult<usize> {
        Ok(self.open()?.units())
    }

    fn is_locked(&mut self) -> PyResult<bool> {
        Ok(self.open()?.is_locked())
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
