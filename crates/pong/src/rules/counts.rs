//! What the statistics count: the kinds of a seat's shots, and how it won its points.

use bevy::prelude::*;
use physics::Flight;
use serde::{Deserialize, Serialize};

/// Radians a second of spin that a watcher sees as a curve: it turns the ball by about 10°.
const CURVED: f32 = 0.22;
/// The slopes of 30° and of 8°.
const STEEP: f32 = 0.577;
const FLAT: f32 = 0.14;
/// Units from the middle beyond which a paddle of the usual length no longer covers it.
const ASTRAY: f32 = 50.0;
/// The hits, by both sides, that make a rally long.
const LONG_RALLY: u32 = 8;

/// One seat's counts. `docs/tours.md` says what each is.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counts {
    curves: u32,
    steep_shots: u32,
    flat_shots: u32,
    high_shots: u32,
    bank_shots: u32,
    strays: u32,
    pick_ups: u32,
    aces: u32,
    curve_points: u32,
    bank_points: u32,
    long_points: u32,
    best_run: u32,
    comeback: u32,
    /// The points that it has won since it last lost one.
    run: u32,
    /// The most that it has been behind.
    deficit: u32,
}

/// What a ball has done since it was last hit.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trick {
    curved: bool,
    banked: bool,
}

impl Counts {
    pub(crate) fn figures(&self) -> [(&'static str, u32); 13] {
        [
            ("curves", self.curves),
            ("steep_shots", self.steep_shots),
            ("flat_shots", self.flat_shots),
            ("high_shots", self.high_shots),
            ("bank_shots", self.bank_shots),
            ("strays", self.strays),
            ("pick_ups", self.pick_ups),
            ("aces", self.aces),
            ("curve_points", self.curve_points),
            ("bank_points", self.bank_points),
            ("long_points", self.long_points),
            ("best_run", self.best_run),
            ("comeback", self.comeback),
        ]
    }

    /// Counts a ball that has just left the seat's paddle.
    pub(super) fn shot(&mut self, flight: &Flight) -> Trick {
        let slope = flight.velocity.y / flight.velocity.x.abs();
        let curved = flight.ball.spin.rate().abs() >= CURVED;
        count(&mut self.curves, curved);
        count(&mut self.steep_shots, slope.abs() >= STEEP);
        count(&mut self.flat_shots, slope.abs() <= FLAT);
        count(&mut self.high_shots, slope > 0.0);
        Trick {
            curved,
            banked: false,
        }
    }

    /// Counts the seat's ball coming off the top or the bottom.
    pub(super) fn bank(&mut self, trick: &mut Trick) {
        count(&mut self.bank_shots, !trick.banked);
        trick.banked = true;
    }

    /// Counts a shot of the rival's, which finds the seat's paddle at this height.
    pub(super) fn wait(&mut self, height: f32) {
        count(&mut self.strays, height.abs() > ASTRAY);
    }

    pub(super) fn pick_up(&mut self) {
        count(&mut self.pick_ups, true);
    }

    /// Counts a point after so many hits, with the seat's last shot if the ball was its own.
    pub(super) fn win_point(&mut self, hits: u32, shot: Option<Trick>, is_behind: bool) {
        if let Some(trick) = shot {
            count(&mut self.aces, hits <= 2);
            count(&mut self.curve_points, trick.curved);
            count(&mut self.bank_points, trick.banked);
        }
        count(&mut self.long_points, hits >= LONG_RALLY);
        count(&mut self.run, true);
        self.best_run = self.best_run.max(self.run);
        if !is_behind {
            self.comeback = self.deficit;
        }
    }

    pub(super) fn lose_point(&mut self, behind: u64) {
        self.run = 0;
        self.deficit = self.deficit.max(behind.try_into().unwrap_or(u32::MAX));
    }
}

fn count(counter: &mut u32, happened: bool) {
    *counter = counter.saturating_add(happened.into());
}
