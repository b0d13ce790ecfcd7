//! The schedule of one tick, its phases, and the tracing spans round them.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use tracing::{Level, Span, debug_span};

use crate::prediction::Repeating;

pub(crate) fn plugin(app: &mut App) {
    use Phase::*;
    let mut schedule = Schedule::new(Tick);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .configure_sets((Prepare, Decide, Act, Move, Judge, Record, Tidy).chain())
        .configure_sets(Decide.run_if(not(resource_exists::<Repeating>)));
    // The spans take a system each, which a tick pays for only if someone is listening.
    if tracing::span_enabled!(Level::DEBUG) {
        app.init_resource::<OpenSpan>();
        let phases = [Prepare, Decide, Act, Move, Judge, Record, Tidy];
        schedule.add_systems(switch_span(Some(Prepare)).before(Prepare));
        for (&from, &to) in phases.iter().zip(&phases[1..]) {
            schedule.add_systems(switch_span(Some(to)).after(from).before(to));
        }
        schedule.add_systems(switch_span(None).after(Tidy));
    }
    app.add_schedule(schedule);
}

/// The schedule of one tick. Its queries see only the matches that take this tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The steps of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The tick is counted, and long searches deliver their answers.
    Prepare,
    /// Controllers write intents.
    Decide,
    /// The rules read intents.
    Act,
    /// Things move and collide.
    Move,
    /// Points are scored and matches end.
    Judge,
    /// Intents are still there to be read, and state is final.
    Record,
    /// Intents and presses are cleared.
    Tidy,
}

impl Phase {
    fn span(self) -> Span {
        match self {
            Self::Prepare => debug_span!("prepare"),
            Self::Decide => debug_span!("decide"),
            Self::Act => debug_span!("act"),
            Self::Move => debug_span!("move"),
            Self::Judge => debug_span!("judge"),
            Self::Record => debug_span!("record"),
            Self::Tidy => debug_span!("tidy"),
        }
    }
}

/// The span of the phase that is running. It outlives the system that enters it, so it has no guard.
#[derive(Resource, Default)]
struct OpenSpan(Option<Span>);

fn switch_span(to: Option<Phase>) -> impl FnMut(ResMut<OpenSpan>) {
    move |mut open| {
        if let Some(span) = open.0.take() {
            span.with_subscriber(|(id, subscriber)| subscriber.exit(id));
        }
        open.0 = to.map(Phase::span).inspect(|span| {
            span.with_subscriber(|(id, subscriber)| subscriber.enter(id));
        });
    }
}
