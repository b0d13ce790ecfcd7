//! Each match's own clock, which turns real time into ticks.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::thinker::{Awaited, RealTime};
use crate::tick::run_passes;
use crate::{TICKS_PER_SECOND, Ticks};

/// Runs matches from real time, and long searches on other threads.
pub struct RealTimePlugin;

impl Plugin for RealTimePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<RealTime>()
            .add_plugins(crate::job::plugin)
            // After `PreUpdate`'s input, and before `Update`'s drawing.
            .add_systems(RunFixedMainLoop, (wind_clocks, run_owed_ticks).chain());
    }
}

/// A longer frame counts as this long, so that play does not race ahead after a hitch.
const LONGEST_FRAME: Duration = Duration::from_millis(125);
/// The real time that one frame may spend on matches that run faster than normal.
const FAST_FORWARD_BUDGET: Duration = Duration::from_millis(12);

/// How fast a match runs. It is no part of the match's state.
#[derive(Component, Debug)]
pub struct Clock {
    /// Game seconds in a real second.
    pub speed: f32,
    /// Whether only [`Self::step`] advances it.
    pub paused: bool,
    owed: u32,
    part_of_tick: f64,
    pub(crate) awaited: Awaited,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            speed: 1.0,
            paused: false,
            owed: 0,
            // Half way, so that a frame which ends on a tick is safe from rounding either way.
            part_of_tick: 0.5,
            awaited: Awaited::default(),
        }
    }
}

impl Clock {
    /// Pauses, and takes one more tick.
    pub fn step(&mut self) {
        self.paused = true;
        self.owed = 1;
    }

    /// How far real time has gone from the latest tick to the next, from 0 to 1. A view draws that
    /// far between the last two ticks.
    pub fn overstep(&self) -> f32 {
        self.part_of_tick as f32
    }

    pub(crate) fn owe(&mut self, ticks: Ticks) {
        self.owed = ticks.0;
    }

    pub(crate) fn take_tick(&mut self) -> bool {
        let due = self.owed > 0 && self.awaited.allows_tick();
        self.owed -= u32::from(due);
        due
    }
}

fn wind_clocks(time: Res<Time<Real>>, mut clocks: Query<&mut Clock>) {
    let ticks = time.delta().min(LONGEST_FRAME).as_secs_f64() * f64::from(TICKS_PER_SECOND);
    for mut clock in clocks.iter_mut().filter(|clock| !clock.paused) {
        let due = clock.part_of_tick + ticks * f64::from(clock.speed);
        // Ticks that the last frame could not run are dropped, never piled up.
        clock.owed = due as u32;
        clock.part_of_tick = due.fract();
    }
}

fn run_owed_ticks(world: &mut World) {
    let start = Instant::now();
    run_passes(world, |_, clock| {
        if clock.speed > 1.0 && start.elapsed() > FAST_FORWARD_BUDGET {
            clock.owed = 0;
        }
        clock.take_tick()
    });
}
