//! What the statistics count: the kinds of a seat's shots, what they broke, and what it caught.

use bevy::prelude::*;
use physics::{Flight, Position, Velocity};
use serde::{Deserialize, Serialize};
use sim::{Elapsed, InMatch, Seat, TICKS_PER_SECOND};

use super::court::Court;
use super::foes::Foes;
use super::incidents::{Edge, Incident, Log, What};
use super::laps::Lap;
use super::lineup::Lineup;
use super::terms::OnCourt;
use super::tuning::HALF_FIELD;
use super::wall::Wall;
use crate::levels::Bonus;

/// The slopes of 40° and of 12° from upright.
const WIDE: f32 = 0.839;
const STRAIGHT: f32 = 0.213;
/// Units from the middle at which the outer quarters of the field begin.
const CORNER: f32 = HALF_FIELD.x / 2.0;

/// One seat's counts. `docs/tours.md` says what each is.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counts {
    hits: u32,
    left_shots: u32,
    wide_shots: u32,
    straight_shots: u32,
    bank_shots: u32,
    roof_bricks: u32,
    best_shot: u32,
    best_run: u32,
    clean_levels: u32,
    capsules: u32,
    lasers: u32,
    multiballs: u32,
    corner_ticks: u32,
    /// Its paddle's speed at each tick, summed.
    speeds: u64,
    /// Its returns since it last lost its ball.
    run: u32,
    /// Whether it has lost its ball on this level.
    has_slipped: bool,
}

/// What a ball has done since it last left a paddle.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trip {
    course: Course,
    bricks: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Course {
    /// It has met nothing since it was returned.
    Fresh,
    /// It has met only side walls since then.
    Banked,
    /// It has come off the ceiling.
    Above,
    #[default]
    Other,
}

impl Counts {
    pub(crate) fn figures(&self) -> [(&'static str, u64); 14] {
        let widths = self.speeds / u64::from(TICKS_PER_SECOND) / (2.0 * HALF_FIELD.x) as u64;
        let corner_seconds = self.corner_ticks / TICKS_PER_SECOND;
        [
            ("hits", self.hits.into()),
            ("left_shots", self.left_shots.into()),
            ("wide_shots", self.wide_shots.into()),
            ("straight_shots", self.straight_shots.into()),
            ("bank_shots", self.bank_shots.into()),
            ("roof_bricks", self.roof_bricks.into()),
            ("best_shot", self.best_shot.into()),
            ("best_run", self.best_run.into()),
            ("clean_levels", self.clean_levels.into()),
            ("capsules", self.capsules.into()),
            ("lasers", self.lasers.into()),
            ("multiballs", self.multiballs.into()),
            ("corner_seconds", corner_seconds.into()),
            ("widths", widths),
        ]
    }

    /// Counts something that a ball met, in a tick that left it as `flight`.
    pub(super) fn follow(&mut self, trip: &mut Trip, incident: &Incident, flight: &Flight) {
        match incident.what {
            What::Returned(_) | What::Caught(..) => {
                self.shot(flight.velocity.x / flight.velocity.y.abs());
                (trip.course, trip.bricks) = (Course::Fresh, 0);
            }
            What::Bounced => match (incident.edge(flight.ball.radius), trip.course) {
                (Some(Edge::Ceiling), _) => trip.course = Course::Above,
                (Some(Edge::Side), Course::Fresh) => trip.course = Course::Banked,
                _ => {}
            },
            what @ (What::Broke(..) | What::Cracked(..) | What::Resisted(_)) => {
                let (broke, is_above) = (
                    matches!(what, What::Broke(..)),
                    trip.course == Course::Above,
                );
                count(&mut self.bank_shots, trip.course == Course::Banked);
                count(&mut self.roof_bricks, broke && is_above);
                count(&mut trip.bricks, broke);
                self.best_shot = self.best_shot.max(trip.bricks);
                if !is_above {
                    trip.course = Course::Other;
                }
            }
            _ => {}
        }
    }

    fn shot(&mut self, slope: f32) {
        count(&mut self.hits, true);
        count(&mut self.left_shots, slope < 0.0);
        count(&mut self.wide_shots, slope.abs() >= WIDE);
        count(&mut self.straight_shots, slope.abs() <= STRAIGHT);
        count(&mut self.run, true);
        self.best_run = self.best_run.max(self.run);
    }

    /// Counts what the rules have judged to be this seat's.
    fn note(&mut self, what: What) {
        match what {
            What::Gained(_, bonus) => {
                count(&mut self.capsules, true);
                count(&mut self.lasers, bonus == Bonus::Laser);
                count(&mut self.multiballs, bonus == Bonus::Multiball);
            }
            What::Lost(..) => (self.run, self.has_slipped) = (0, true),
            What::Cleared(..) => count(
                &mut self.clean_levels,
                !std::mem::take(&mut self.has_slipped),
            ),
            _ => {}
        }
    }
}

pub(super) fn count_play(
    matches: Query<(Lineup, &Elapsed)>,
    logs: Query<(Entity, &Log, &InMatch)>,
    courts: Query<(&OnCourt, &Court, &Wall, &Foes)>,
    mut seats: Query<(&mut Counts, &Position, &Velocity)>,
    mut laps: Query<&mut Lap>,
) {
    seats.iter_mut().for_each(|(mut counts, centre, velocity)| {
        counts.speeds = counts.speeds.saturating_add(velocity.x.abs() as u64);
        count(&mut counts.corner_ticks, centre.x.abs() > CORNER);
    });
    for (court, log, owner) in &logs {
        for &Incident { what, .. } in log.iter() {
            let seat = match what {
                What::Gained(seat, _) | What::Lost(seat, _) | What::Cleared(seat, _) => seat,
                // A save from before there were laps has none until its next level.
                What::Launched => match courts.get(court) {
                    Ok((on, court, wall, foes)) if is_whole(court, wall, foes) => Seat(on.0),
                    _ => continue,
                },
                _ => continue,
            };
            if let Ok((lineup, &Elapsed(now))) = matches.get(owner.0)
                && let Ok((mut counts, ..)) = seats.get_mut(lineup.seat(seat))
                && let Ok(mut lap) = laps.get_mut(lineup.seat(seat))
            {
                counts.note(what);
                match what {
                    What::Launched => lap.begin(now),
                    What::Lost(..) => lap.has_lost_a_ball = true,
                    What::Cleared(..) => lap.end(now),
                    _ => {}
                }
            }
        }
    }
}

fn is_whole(court: &Court, wall: &Wall, foes: &Foes) -> bool {
    wall.bricks_left() == court.bricks_at_first
        && foes.boss.is_none_or(|boss| boss.hits == boss.hits_at_first)
}

#[inline]
fn count(counter: &mut u32, happened: bool) {
    *counter = counter.saturating_add(happened.into());
}
