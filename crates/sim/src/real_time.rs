//! Runs matches from real time, frame by frame.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::clock::{Clock, RealTime};
use crate::passes::run_passes;
use crate::ticks::Ticks;

/// Runs matches from real time, and long searches on other threads.
pub struct RealTimePlugin;

impl Plugin for RealTimePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<RealTime>()
            // After `PreUpdate`'s input, and before `Update`'s drawing.
            .add_systems(RunFixedMainLoop, (wind_clocks, run_owed_ticks).chain());
    }
}

/// A longer frame counts as this long, so that play does not race ahead after a hitch.
const LONGEST_FRAME: Duration = Duration::from_millis(125);
/// The real time that one frame may spend on matches that run faster than normal.
const FAST_FORWARD_BUDGET: Duration = Duration::from_millis(12);

fn wind_clocks(time: Res<Time<Real>>, mut clocks: Query<&mut Clock>) {
    for mut clock in clocks.iter_mut().filter(|clock| !clock.paused) {
        clock.wind(time.delta().min(LONGEST_FRAME));
    }
}

fn run_owed_ticks(world: &mut World) {
    let start = Instant::now();
    run_passes(world, |_, clock| {
        if clock.speed > 1.0 && start.elapsed() > FAST_FORWARD_BUDGET {
            clock.owe(Ticks(0));
        }
        clock.take_tick()
    });
}
