//! The host's side of the Tetris Bot Protocol. See `docs/protocols.md`.

mod host;
mod turn;

use bevy::prelude::*;
use outside::{Guest, OutsidePlugin};
use serde_json::Number;
use sim::{AddGame, Elapsed, Error, Learner, Options, Phase, Seats, Ticks};
use stacker::tbp::MoveInfo;

use super::side::{Side, period};
use super::steer::{Target, is_near_the_field};
use super::{Aim, Plan};
use crate::rules::{Garbage, Matrix, Tetris};
use host::Host;
use turn::GuestTurn;

/// The most of the pieces that a bot says it will play next that are drawn.
const LONGEST_SEQUEL: usize = 5;
/// Pieces a second, unless `--pps` says otherwise.
const USUAL_PACE: f32 = 2.0;

/// Each message of a bot, and the fields that it can have.
const FIELDS: &[(&str, &[&str])] = &[
    ("info", &["name", "version", "author", "features"]),
    ("ready", &[]),
    ("error", &["reason"]),
    ("suggestion", &["moves", "move_info"]),
];

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<OutsidePlugin>() {
        app.add_plugins(OutsidePlugin);
    }
    app.game::<Tetris>().systems(Phase::Decide, host_guests);
}

pub(super) fn seated(
    seat: &mut EntityWorldMut,
    options: &Options,
    pace: Option<f32>,
) -> Result<(), Error> {
    outside::seat_guest(seat, options)?;
    if let Some(mut guest) = seat.get_mut::<Guest>() {
        guest.expect_fields(FIELDS);
        let host = Host::new(pace.unwrap_or(USUAL_PACE));
        seat.insert((host, Aim::default(), Plan::default()));
    } else if let Some(mut learner) = seat.get_mut::<Learner>() {
        if let Some(pace) = pace {
            learner.step = Ticks::from_seconds(1.0 / pace);
        }
        seat.insert(Aim::default());
    }
    Ok(())
}

fn host_guests(
    matches: Query<(&Tetris, &Elapsed, &Seats)>,
    mut guests: Query<(Side, &mut Guest, &mut Host, &mut Aim, &mut Plan)>,
    sides: Query<(&Matrix, &Garbage)>,
) {
    for (side, mut guest, mut host, mut aim, mut plan) in &mut guests {
        let Ok((rules, &Elapsed(now), seats)) = matches.get(side.owner.0) else {
            continue;
        };
        aim.forget_if_stale(&side);
        host.greet(&mut guest, rules);
        let Some(falling) = side.piece_state.falling().filter(|_| aim.0.is_none()) else {
            continue;
        };
        let rival = side.rival(seats);
        let turn = GuestTurn {
            rules,
            side: &side,
            rival: rival.and_then(|rival| sides.get(rival).ok()),
            falling,
            period: period(rules, host.pace),
        };
        if let Some((placement, info)) = host.ask(&mut guest, &turn, now) {
            let hold = placement.location.piece != falling.placement.location.piece;
            let lock_at = falling.born + turn.period;
            aim.0 = Some(Target::new(placement, hold, &side, lock_at));
            note_thinking(&mut plan, info);
        }
    }
}

/// Keeps what a bot says of its search, for the view to draw.
fn note_thinking(plan: &mut Plan, info: MoveInfo) {
    let figure = |number: Option<Number>| number.and_then(|it| it.as_f64()).unwrap_or(0.0);
    let sequel = info.plan.into_iter().skip(1).take(LONGEST_SEQUEL);
    plan.sequel = sequel.take_while(is_near_the_field).collect();
    plan.depth = figure(info.depth) as u32;
    plan.nodes = figure(info.nodes) as u64;
    plan.nodes_per_second = info.nps.unwrap_or(0.0);
}
