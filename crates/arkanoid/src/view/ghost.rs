//! The ghost of a level's opponent: its match is played again, unseen, just ahead of the player's.

use bevy::prelude::*;
use physics::{Paddle, Position};
use sim::{
    Clock, Elapsed, Error, Launch, Outcome, Player, SeatSetup, Seats, Setup, Ticks, TimeToBeat,
    run_ticks,
};
use stage::theme::TEXT;
use stage::{Canvas, Mood, View};

use super::worlds::Scenery;
use crate::info::ARKANOID;
use crate::rules::{Arkanoid, Court, Lap, Lineup, Stage};

/// Between two places of a track.
const STRIDE: u32 = 4;
/// In a frame, when it has to catch up with a saved match or a replay.
const MOST_STRIDES: usize = 60;

/// On the opponent's match.
#[derive(Component)]
#[require(Name::new("Ghost"))]
pub(super) struct Ghost {
    /// The player's match, and the number of its level.
    beside: (Entity, u32),
    /// Its paddle, from its first launch on.
    track: Vec<Rect>,
}

/// Starts the match in which an opponent set its time on a level. Its clock stands still.
pub(super) fn start_run(
    world: &mut World,
    number: u32,
    time: &TimeToBeat,
) -> Result<Entity, Error> {
    let mut setup = Setup {
        game: ARKANOID.name.into(),
        mode: "campaign".into(),
        seats: vec![SeatSetup::new(sim::Game::tour_seat(&time.bot))],
        ..default()
    };
    setup.options.set("level", (number + 1).to_string());
    setup.options.set("goal", "1");
    setup.seats[0].options.set("lives", "9");
    let match_id = Launch::new(world, &setup)?.start(world, time.seed)?;
    (world.entity_mut(match_id).entry::<Clock>()).and_modify(|mut clock| clock.paused = true);
    Ok(match_id)
}

pub(super) fn keep_ghosts(
    views: Query<&View>,
    matches: Query<(Entity, &Arkanoid, Lineup, &Elapsed)>,
    (courts, laps): (Query<&Court>, Query<&Lap>),
    ghosts: Query<(Entity, &Ghost, Has<Outcome>)>,
    mut commands: Commands,
) {
    let mut wanted = Vec::new();
    for (match_id, rules, lineup, &Elapsed(now)) in
        matches.iter_many(views.iter().map(|it| it.game))
    {
        if rules.ghost
            && let Ok(court) = courts.get(lineup.courts()[0])
            && let Ok(lap) = laps.get(lineup.seats()[0])
            && let Some(time) = Scenery::after(&rules.levels, court.round).to_beat()
        {
            let beside @ (_, number) = (match_id, rules.levels.number(court.round));
            let strides = (lap.so_far(now).0 / STRIDE) as usize + 2;
            wanted.push(beside);
            match ghosts.iter().find(|(_, ghost, _)| ghost.beside == beside) {
                Some((_, ghost, is_over)) if is_over || ghost.track.len() >= strides => {}
                Some((run, ..)) => {
                    commands.queue(move |world: &mut World| _ = extend(world, run, strides))
                }
                None => commands.queue(move |world: &mut World| {
                    if let Ok(run) = start_run(world, number, time) {
                        let track = Vec::new();
                        world.entity_mut(run).insert(Ghost { beside, track });
                    }
                }),
            }
        }
    }
    for (run, ..) in ghosts
        .iter()
        .filter(|(_, it, _)| !wanted.contains(&it.beside))
    {
        commands.entity(run).despawn();
    }
}

fn extend(world: &mut World, run: Entity, strides: usize) -> Option<()> {
    let seat = *Seats::of(world, run).first()?;
    for _ in 0..MOST_STRIDES {
        run_ticks(world, run, Ticks(STRIDE));
        let has_begun = world.get::<Lap>(seat)?.so_far(world.get::<Elapsed>(run)?.0) > Ticks(0);
        let paddle = world
            .get::<Paddle>(seat)?
            .rect(world.get::<Position>(seat)?.0);
        let mut ghost = world.get_mut::<Ghost>(run)?;
        ghost.track.extend(has_begun.then_some(paddle));
        if ghost.track.len() >= strides {
            break;
        }
    }
    Some(())
}

pub(super) fn draw_ghosts(
    ghosts: Query<(&Ghost, &Seats)>,
    mut views: Query<(&View, &mut Canvas)>,
    matches: Query<(Lineup, &Elapsed, &Clock)>,
    (courts, laps, players): (Query<&Court>, Query<&Lap>, Query<&Player>),
) {
    for (ghost, seats) in ghosts {
        if let Some((_, mut canvas)) = views.iter_mut().find(|(it, _)| it.game == ghost.beside.0)
            && let Ok((lineup, &Elapsed(now), clock)) = matches.get(ghost.beside.0)
            && let Ok((court, lap)) = courts
                .get(lineup.courts()[0])
                .and_then(|it| Ok((it, laps.get(lineup.seats()[0])?)))
            && let (Ok(player), false) = (
                players.get(seats[0]),
                matches!(court.stage, Stage::Cleared(_)),
            )
        {
            let ticks = lap.so_far(now).0;
            let along = (ticks as f32 + clock.overstep() * f32::from(ticks > 0)) / STRIDE as f32;
            // Past the end of its track, it has finished and gone.
            if let Some([before, after, ..]) = ghost.track.get(along as usize..) {
                let centre = before.center().lerp(after.center(), along.fract());
                let paddle = Rect::from_center_size(centre, after.size());
                canvas.rect(paddle, 7.0, TEXT.with_alpha(0.04));
                canvas.frame(paddle, 7.0, 1.5, TEXT.with_alpha(0.3));
                canvas.face(player, centre - Vec2::Y * 19.0, 9.0, Vec2::ZERO, Mood::Calm);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::worlds::JOURNEY;
    use super::*;

    #[test]
    fn each_time_to_beat_is_what_its_opponent_takes() {
        let mut app = sim::Games::new(crate::ArkanoidPlugin).headless();
        let play = |(number, time): (usize, &TimeToBeat)| {
            let run = start_run(app.world_mut(), number as u32, time).unwrap();
            app.finish(run, Ticks(100_000));
            let lap = *app.world().get::<Lap>(app.seat(run, 0).unwrap()).unwrap();
            app.world_mut().despawn(run);
            lap.took.map_or(0, |took| took.0)
        };
        let taken: Vec<_> = JOURNEY.times().enumerate().map(play).collect();
        assert_eq!(
            taken,
            Vec::from_iter(JOURNEY.times().map(|time| time.ticks.0))
        );
        assert!(
            taken.len() == crate::levels::named("campaign").unwrap().len() && !taken.contains(&0)
        );
    }
}
