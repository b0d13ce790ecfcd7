//! Has a bot play the day's par, unseen and a little in each frame.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use sim::{Challenge, Game, Par, ParRun, Ticks};
use stage::Notice;

use crate::calendar::Day;
use crate::flow::{Screen, Step};
use crate::screens::rehearsals::Rehearsals;
use crate::table;

pub(super) fn plugin(app: &mut App) {
    let systems = (rehearse, start_when_ready).chain();
    app.add_systems(
        Update,
        systems
            .run_if(in_state(Screen::Daily))
            .in_set(Step::Screens),
    );
}

/// The par gets half of each frame up to this, and all of this while somebody waits for it.
const LONGEST_SHARE: Duration = Duration::from_millis(60);
const TICKS_AT_A_TIME: Ticks = Ticks(30);

/// The challenge that is, or was last, on show.
#[derive(Resource)]
pub(super) struct Daily {
    pub game: Arc<Game>,
    pub day: Day,
    pub challenge: Challenge,
    pub par: Option<Par>,
    /// To start as soon as there is a par, and whether the match then waits for a key.
    pub starts: Option<bool>,
    rehearsal: Option<(ParRun, World)>,
}

impl Daily {
    pub(super) fn new(game: Arc<Game>, day: Day, Rehearsals(games): &Rehearsals) -> Option<Self> {
        let challenge = Challenge::of(&game, day.0)?;
        let world = std::mem::take(games.headless().world_mut());
        Some(Self {
            rehearsal: Some((challenge.par_run(), world)),
            game,
            day,
            challenge,
            par: None,
            starts: None,
        })
    }
}

fn rehearse(mut daily: ResMut<Daily>, time: Res<Time<Real>>, mut notices: MessageWriter<Notice>) {
    let half_frame = LONGEST_SHARE.min(time.delta() / 2);
    let until = Instant::now() + daily.starts.map_or(half_frame, |_| LONGEST_SHARE);
    while let Some((run, world)) = &mut daily.bypass_change_detection().rehearsal
        && Instant::now() < until
    {
        match run.advance(world, TICKS_AT_A_TIME) {
            Ok(None) => continue,
            Ok(par) => daily.par = par,
            Err(error) => _ = notices.write(Notice(error.to_string())),
        }
        daily.rehearsal = None;
    }
}

fn start_when_ready(mut daily: ResMut<Daily>, mut commands: Commands) {
    if let (Some(par), Some(waits)) = (&daily.par, daily.starts) {
        commands.queue(table::start_daily(
            daily.game.clone(),
            daily.day,
            par.result,
            waits,
        ));
        daily.starts = None;
    }
}
