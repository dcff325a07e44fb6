use bitply_batch::{EnvOptions, Episode};
use pyo3::prelude::*;

use super::{Memory, read_all, read_layout, read_line};
use crate::{convert::whole, errors, position::Position};

#[pyclass(module = "bitply._native")]
pub struct Env(pub(super) bitply_batch::Env);

#[pymethods]
impl Env {
    /// With no starts, each game has a random one of Chess960.
    #[new]
    #[allow(clippy::too_many_arguments)]
    fn new(
        games: i64,
        starts: &Bound<PyAny>,
        chess960: bool,
        layout: &str,
        max_plies: Option<i64>,
        claim_draws: bool,
        seed: i128,
        threads: Option<i64>,
    ) -> PyResult<Env> {
        let options = EnvOptions {
            layout: read_layout(layout)?,
            starts: read_all(starts, |start| read_line(start, chess960).map(Episode::new))?,
            max_plies: max_plies.map(|plies| whole("max_plies", plies)).transpose()?,
            claim_draws,
            seed: whole("seed", seed)?,
            threads: threads.map(|threads| whole("threads", threads)).transpose()?,
        };
        bitply_batch::Env::new(whole("n", games)?, options).map(Env).map_err(errors::batch)
    }

    fn __len__(&self) -> usize {
        self.0.endings().len()
    }

    fn reset(&mut self, py: Python) {
        py.detach(|| self.0.reset());
    }

    fn reseed(&mut self, seed: u64) {
        self.0.reseed(seed);
    }

    fn observe(&mut self, py: Python) -> PyResult<[Memory; 2]> {
        Ok(py.detach(|| self.0.observe()).map_err(errors::batch)?.map(Memory::from))
    }

    /// The actions are the bytes of 64-bit integers.
    fn step(&mut self, py: Python, actions: &[u8]) -> PyResult<[Memory; 4]> {
        let actions: Vec<i64> = bytemuck::pod_collect_to_vec(actions);
        Ok(py.detach(|| self.0.step(&actions)).map_err(errors::batch)?.map(Memory::from))
    }

    fn endings(&self) -> Vec<Option<&str>> {
        self.0.endings().collect()
    }

    fn positions(&self) -> Vec<Position> {
        self.0.slots().iter().map(|slot| slot.game.line.clone().into()).collect()
    }

    fn final_planes(&self, py: Python) -> PyResult<Memory> {
        py.detach(|| self.0.final_planes()).map(Memory::from).map_err(errors::batch)
    }

    fn copy(&self, indices: &[u8]) -> PyResult<Env> {
        self.0.copy(&bytemuck::pod_collect_to_vec(indices)).map(Env).map_err(errors::batch)
    }

    fn restore(&mut self, saved: PyRef<Env>, indices: &[u8]) -> PyResult<()> {
        self.0.restore(&saved.0, &bytemuck::pod_collect_to_vec(indices)).map_err(errors::batch)
    }
}
