//! `arcade_envs._native`: a batch of matches that Python steps. `_native.pyi` has its types.

mod batch;
mod picture;
mod state;
mod terms;

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use sim::Error;

use batch::{Batch, Sight};

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// Observations and masks, each flat.
type Seen<'py> = (Array<'py, f32>, Array<'py, bool>);

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Matches>()
}

/// Some matches on the same terms, in one world.
#[pyclass(module = "arcade_envs._native")]
struct Matches(Batch);

#[pymethods]
impl Matches {
    #[new]
    fn new(py: Python, terms: &str, count: usize) -> PyResult<Self> {
        detached(py, || Batch::new(terms, count, ())).map(Self)
    }

    #[getter]
    fn fields(&self) -> Vec<(&'static str, usize)> {
        self.0.terms.learning.fields.into()
    }

    #[getter]
    fn actions(&self) -> usize {
        self.0.terms.controls().actions
    }

    #[getter]
    fn is_masked(&self) -> bool {
        self.0.terms.controls().turns.is_some()
    }

    #[getter]
    fn steps_per_second(&self) -> f32 {
        self.0.terms.step.seconds().recip()
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        indices: Vec<usize>,
        seeds: Vec<Option<u64>>,
    ) -> PyResult<Seen<'py>> {
        let sight = detached(py, || {
            (indices.iter().zip(seeds))
                .try_for_each(|(&index, seed)| self.0.restart(index, seed))?;
            Ok(self.0.observe(&indices))
        });
        Ok(seen(py, sight?))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<(
        Seen<'py>,
        Array<'py, f32>,
        Array<'py, bool>,
        Array<'py, bool>,
    )> {
        let actions = actions.as_array().to_vec();
        let (mut sight, [terminated, truncated]) = detached(py, || {
            let ends = self.0.step(&actions)?;
            Ok((self.0.observe(&Vec::from_iter(0..self.0.count())), ends))
        })?;
        let rewards = std::mem::take(&mut sight.rewards).into_pyarray(py);
        Ok((
            seen(py, sight),
            rewards,
            terminated.into_pyarray(py),
            truncated.into_pyarray(py),
        ))
    }

    fn get_state(&self, py: Python, index: usize) -> PyResult<Vec<u8>> {
        detached(py, || self.0.state(index))
    }

    /// It also says whether that episode is over.
    fn set_state<'py>(
        &mut self,
        py: Python<'py>,
        index: usize,
        state: &[u8],
    ) -> PyResult<(Seen<'py>, bool)> {
        let is_over = detached(py, || self.0.restore(index, state))?;
        Ok((seen(py, self.0.observe(&[index])), is_over))
    }

    fn save_replay(
        &self,
        py: Python,
        index: usize,
        path: PathBuf,
        previous: bool,
    ) -> PyResult<PathBuf> {
        let replay = detached(py, || self.0.replay(index, previous))?;
        (py.detach(|| replay.keep(&path))).map_err(|error| PyOSError::new_err(error.to_string()))
    }

    fn report(&self, index: usize) -> PyResult<String> {
        self.0.report(index).map_err(refusal)
    }

    /// Its pixels, and its width.
    fn render<'py>(&self, py: Python<'py>, index: usize) -> PyResult<(Array<'py, u8>, usize)> {
        let (pixels, width) = detached(py, || picture::of(&self.0, index))?;
        Ok((pixels.into_pyarray(py), width))
    }
}

/// Does some work while other threads of Python run.
fn detached<T: Send>(py: Python, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    py.detach(work).map_err(refusal)
}

fn refusal(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn seen(py: Python, sight: Sight) -> Seen {
    (
        sight.observations.into_pyarray(py),
        sight.masks.into_pyarray(py),
    )
}
