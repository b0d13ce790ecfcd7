//! Each match's own clock, which turns real time into ticks.

use std::sync::{Arc, Weak};
use std::time::Duration;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::ticks::{TICKS_PER_SECOND, Ticks};

/// How fast a match runs. It is no part of the match's state.
#[derive(Component, Debug)]
#[component(on_add = follow_driver)]
pub struct Clock {
    /// Game seconds in a real second.
    pub speed: f32,
    /// Whether only [`Self::step`] advances it.
    pub paused: bool,
    /// Whether it is played in real time. Its searches then run on other threads, and nothing may
    /// make its tick wait. It starts as true in an app with the
    /// [`RealTimePlugin`](crate::RealTimePlugin).
    pub real_time: bool,
    is_driven: bool,
    owed: u32,
    part_of_tick: f64,
    pub(crate) awaited: Awaited,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            speed: 1.0,
            paused: false,
            real_time: false,
            is_driven: false,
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

    /// Takes the match away from real time for good. The caller runs its ticks, and gives its
    /// [overstep](Self::overstep).
    pub fn drive(&mut self, overstep: f32) {
        (self.is_driven, self.owed, self.part_of_tick) = (true, 0, overstep.into());
    }

    /// Lets a frame of real time pass.
    pub(crate) fn wind(&mut self, frame: Duration) {
        if self.is_driven {
            return;
        }
        let ticks = frame.as_secs_f64() * f64::from(TICKS_PER_SECOND);
        let due = self.part_of_tick + ticks * f64::from(self.speed);
        // Ticks that the last frame could not run are dropped, never piled up.
        self.owed = due as u32;
        self.part_of_tick = due.fract();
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

/// While it exists, new matches start with [`Clock::real_time`] set. Ask a match's clock, not this.
#[derive(Resource, Default)]
pub struct RealTime;

fn follow_driver(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if world.contains_resource::<RealTime>()
        && let Some(mut clock) = world.get_mut::<Clock>(entity)
    {
        clock.real_time = true;
    }
}

/// The searches that a match of bots has to wait for, so that it stands still and the frame does
/// not: for each, the ticks that may pass first, and a token that lives as long as it runs.
#[derive(Debug, Default)]
pub(crate) struct Awaited(Vec<(u32, Weak<()>)>);

impl Awaited {
    /// Makes the match stop after `ticks`, for as long as the result lives.
    pub(crate) fn hold_after(&mut self, ticks: u32) -> Arc<()> {
        let running = Arc::new(());
        self.0.push((ticks, Arc::downgrade(&running)));
        running
    }

    /// Whether the match can take a tick, which is then counted.
    fn allows_tick(&mut self) -> bool {
        self.0.retain(|(_, running)| running.strong_count() > 0);
        let allowed = self.0.iter().all(|&(ticks, _)| ticks > 0);
        self.0
            .iter_mut()
            .for_each(|(ticks, _)| *ticks -= u32::from(allowed));
        allowed
    }
}
