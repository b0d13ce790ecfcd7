//! Trial matches on the level being edited, by its author or by `master`.

use bevy::prelude::*;
use sim::{Clock, Error, Launch, Outcome, Report, SeatSetup, Setup};
use stage::theme::clock_text;
use stage::{Audible, FitTo, View};

use super::state::{Activity, Editor, Trial};
use crate::info::ARKANOID;
use crate::levels::Level;
use crate::rules::LEVEL_TEXT;

/// How much faster than life the bot plays.
const BOT_SPEED: f32 = 16.0;

/// On the match of a trial.
#[derive(Component)]
pub(super) struct OnTrial;

/// Starts the trial that the editor asks for, and ends it when it is over or no longer wanted.
pub(super) fn run_trials(
    world: &mut World,
    editors: &mut QueryState<(&mut Editor, &FitTo)>,
    trials: &mut QueryState<(Entity, Has<Outcome>), With<OnTrial>>,
) {
    let running = trials.iter(world).next();
    let wanted = editors
        .iter(world)
        .find_map(|(editor, &place)| match editor.activity {
            Activity::Trying(trial) => Some((trial, editor.document.level().clone(), place)),
            _ => None,
        });
    let verdict = match (wanted, running) {
        (Some((trial, level, place)), None) => start(world, trial, &level, place)
            .err()
            .map(|error| error.to_string()),
        (Some(_), Some((match_id, true))) => {
            Report::of(world, match_id).map(|report| describe(&report))
        }
        (None, Some((match_id, _))) => {
            world.despawn(match_id);
            return;
        }
        _ => None,
    };
    if let Some(((mut editor, _), verdict)) = editors.iter_mut(world).next().zip(verdict) {
        (editor.verdict, editor.activity) = (verdict, Activity::Painting);
    }
}

fn start(world: &mut World, trial: Trial, level: &Level, place: FitTo) -> Result<(), Error> {
    let (player, speed) = if trial == Trial::Bot {
        ("master", BOT_SPEED)
    } else {
        ("human", 1.0)
    };
    let mut setup = Setup {
        game: ARKANOID.name.into(),
        mode: "campaign".into(),
        seats: vec![SeatSetup::new(player)],
        ..default()
    };
    setup.options.set(LEVEL_TEXT, level.to_string());
    let match_id = Launch::new(world, &setup)?.start(world, sim::fresh_seed())?;
    let mut entity = world.entity_mut(match_id);
    entity.insert(OnTrial);
    entity
        .entry::<Clock>()
        .and_modify(|mut clock| clock.speed = speed);
    world.spawn((
        View {
            game: match_id,
            mind: true,
        },
        place,
        Audible,
    ));
    Ok(())
}

fn describe(report: &Report) -> String {
    let seat = &report.seats[0];
    let who = if seat.name == "master" {
        "Master"
    } else {
        "You"
    };
    let time = clock_text(report.seconds as f32);
    match report.winner {
        Some(_) => format!(
            "{who} cleared it in {time}. Balls lost: {}.",
            seat.stats["balls_lost"]
        ),
        None => format!("{who} ran out of lives after {time}."),
    }
}
