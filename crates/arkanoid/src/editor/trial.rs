//! Trial matches on the level being edited, by its author or by `master`.

use bevy::prelude::*;
use physics::Cell;
use sim::{Clock, Error, Launch, MembersWith, Outcome, Report, SeatSetup, Setup, Ticks};
use stage::theme::clock_text;
use stage::{Audible, FitTo, View};

use super::state::{Activity, Editor, Trial, Verdict};
use crate::info::ARKANOID;
use crate::levels::Level;
use crate::rules::{Court, LEVEL_TEXT, Secrets, Wall};

/// How much faster than life the bot plays.
const BOT_SPEED: f32 = 16.0;
/// The bot has no help, and gives up when it has damaged nothing for so long.
const PATIENCE: Ticks = Ticks(90 * sim::TICKS_PER_SECOND);

/// On the match of a trial.
#[derive(Component)]
pub(super) struct OnTrial;

/// Starts the trial that the editor asks for, and ends it when it is over or no longer wanted.
pub(super) fn run_trials(
    world: &mut World,
    editors: &mut QueryState<(&mut Editor, &FitTo)>,
    trials: &mut QueryState<Entity, With<OnTrial>>,
) {
    let running = trials.iter(world).next();
    let wanted = editors
        .iter(world)
        .find_map(|(editor, &place)| match editor.activity {
            Activity::Trying(trial) => Some((trial, editor.document.level().clone(), place)),
            _ => None,
        });
    let verdict = match (wanted, running) {
        (Some((trial, level, place)), None) => {
            start(world, trial, &level, place)
                .err()
                .map(|error| Verdict {
                    level,
                    lines: vec![error.to_string()],
                    unreached: Vec::new(),
                })
        }
        (Some((trial, level, _)), Some(match_id)) => judge(world, match_id, trial, level),
        (None, Some(match_id)) => {
            world.despawn(match_id);
            None
        }
        (None, None) => None,
    };
    if let Some(((mut editor, _), verdict)) = editors.iter_mut(world).next().zip(verdict) {
        (editor.verdict, editor.activity) = (Some(verdict), Activity::Painting);
    }
}

fn launch(world: &mut World, trial: Trial, level: &Level) -> Result<Entity, Error> {
    let (player, assist) = if trial == Trial::Bot {
        ("master", "off")
    } else {
        ("human", "on")
    };
    let mut setup = Setup {
        game: ARKANOID.name.into(),
        mode: "campaign".into(),
        seats: vec![SeatSetup::new(player)],
        ..default()
    };
    setup.options.set(LEVEL_TEXT, level.to_string());
    setup.options.set("assist", assist);
    Launch::new(world, &setup)?.start(world, sim::fresh_seed())
}

fn start(world: &mut World, trial: Trial, level: &Level, place: FitTo) -> Result<(), Error> {
    let game = launch(world, trial, level)?;
    let speed = if trial == Trial::Bot { BOT_SPEED } else { 1.0 };
    (world.entity_mut(game).insert(OnTrial).entry::<Clock>())
        .and_modify(|mut clock| clock.speed = speed);
    world.spawn((View { game, mind: true }, place, Audible));
    Ok(())
}

/// Once it is over.
fn judge(world: &World, match_id: Entity, trial: Trial, level: Level) -> Option<Verdict> {
    let court = world.entity(*MembersWith::<Court>::of(world, match_id).first()?);
    let is_stuck = court.get::<Court>()?.idle >= PATIENCE;
    world
        .get::<Outcome>(match_id)
        .map(drop)
        .or(is_stuck.then_some(()))?;
    let (report, wall, secrets) = (
        Report::of(world, match_id)?,
        court.get::<Wall>()?,
        court.get::<Secrets>()?,
    );
    let stands = |&cell: &Cell| {
        secrets.is_invisible(cell) || wall.get(cell).is_some_and(|it| it.brick.is_breakable())
    };
    let unreached: Vec<_> = level
        .extent()
        .cells()
        .filter(|_| is_stuck)
        .filter(stands)
        .collect();

    let (seat, time) = (report.seats.first()?, clock_text(report.seconds as f32));
    let who = if trial == Trial::Bot { "Master" } else { "You" };
    let how = match report.winner {
        Some(_) => "cleared it in",
        None if is_stuck => "gave up after",
        None => "ran out of lives after",
    };
    let mut lines = vec![format!(
        "{who} {how} {time}. Lives lost: {}.",
        seat.figure("balls_lost")
    )];
    lines.extend(match unreached.len() {
        0 => None,
        1 => Some("It could not reach the brick that is ringed.".into()),
        count => Some(format!(
            "It could not reach the {count} bricks that are ringed."
        )),
    });
    Some(Verdict {
        level,
        lines,
        unreached,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::levels::cell_at;

    fn verdict(map: &str) -> Verdict {
        let mut app = sim::Games::new(crate::ArkanoidPlugin).headless();
        let level = Level::try_from(format!("drops: 0\n{map}")).unwrap();
        let match_id = launch(app.world_mut(), Trial::Bot, &level).unwrap();
        let step = |_| {
            app.run(Ticks(500));
            judge(app.world(), match_id, Trial::Bot, level.clone())
        };
        (0..100).find_map(step).unwrap()
    }

    #[test]
    fn the_bot_reports_its_time_or_the_bricks_that_it_could_not_reach() {
        let open = verdict(".#.#.");
        assert!(open.lines[0].starts_with("Master cleared it in 0:") && open.unreached.is_empty());
        let sealed = verdict("#?=..#\n===...");
        assert_eq!(sealed.unreached, [cell_at(0, 0), cell_at(1, 0)]);
        assert!(sealed.lines[0].contains("gave up") && sealed.lines[1].contains("2 bricks"));
    }
}
