//! When two machines' hashes part: the file that holds what each of them had.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use sim::{Error, Report, files};

/// For both states to come from the server.
const TIME_TO_GATHER: Duration = Duration::from_secs(4);

#[derive(Serialize)]
pub(super) struct Parting {
    second: u32,
    states: Vec<State>,
    #[serde(skip)]
    waited: Duration,
}

#[derive(Serialize)]
struct State {
    of: String,
    state: Value,
}

impl Parting {
    pub(super) fn new(second: u32) -> Self {
        Self {
            second,
            states: Vec::new(),
            waited: Duration::ZERO,
        }
    }

    /// What is not JSON is kept as text.
    pub(super) fn add(&mut self, of: String, state: String) {
        if self.states.len() < 2 {
            let state = serde_json::from_str(&state).unwrap_or(Value::String(state));
            self.states.push(State { of, state });
        }
    }

    /// Lets a frame pass, and says whether there is no more to wait for.
    pub(super) fn is_gathered(&mut self, frame: Duration) -> bool {
        self.waited += frame;
        self.states.len() == 2 || self.waited > TIME_TO_GATHER
    }

    /// Writes the file, and says what has happened.
    pub(super) fn keep(&self, folder: &Path, report: &Report) -> String {
        let kept = match self.write(folder, report) {
            Ok(path) => format!("Both states are in {}", path.display()),
            Err(error) => format!("Their states could not be kept: {error}"),
        };
        format!(
            "two machines disagree about the match in second {}, so it cannot go on. {kept}",
            self.second
        )
    }

    fn write(&self, folder: &Path, report: &Report) -> Result<PathBuf, Error> {
        let name = format!(
            "{}-{}-{}.json",
            report.game.to_ascii_lowercase(),
            report.seed,
            self.second
        );
        let path = folder.join("desyncs").join(name);
        files::write(
            &path,
            &serde_json::to_vec_pretty(self).map_err(std::io::Error::from)?,
        )?;
        Ok(path)
    }
}
