//! Flies the balls, and applies what they meet.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use physics::{Arena, Ball, Flight, InPlay, Paddle, Position, TICK_SECONDS, Velocity};
use sim::{InMatch, Log, MembersWith, Seats};

use super::counts::{Counts, Trick};
use super::court::{Bat, Court, WALLS};
use super::powers::{PickUps, Powers};
use super::rally::{Gift, Hits, Incident, Owner, Rally, What};
use super::setup::{Mode, Pong};
use super::tuning::{HALF_FIELD, HALF_THICKNESS};

/// In play at one time.
pub(super) const MOST_BALLS: usize = 4;

/// What balls fly through.
#[derive(SystemParam)]
pub(super) struct Courts<'w, 's> {
    matches: Query<
        'w,
        's,
        (
            &'static Pong,
            &'static Seats,
            &'static MembersWith<Ball>,
            &'static mut Rally,
            Option<&'static mut PickUps>,
            &'static mut Log<Incident>,
        ),
    >,
    seats: Query<
        'w,
        's,
        (
            &'static Paddle,
            &'static Position,
            &'static Velocity,
            &'static mut Powers,
            (&'static mut Hits, &'static mut Counts),
        ),
        Without<Ball>,
    >,
    owners: Query<'w, 's, (&'static mut Owner, &'static mut Trick)>,
    commands: Commands<'w, 's>,
}

impl Arena for Courts<'static, 'static> {
    type Rules = Pong;
    type Ball = Entity;

    #[inline]
    fn fly(arena: &mut Courts, in_play: &InPlay<Pong>, ball: Entity, flight: &mut Flight) {
        let is_near = can_meet_more_than_walls(in_play.rules, flight);
        if !is_near && flight.coast(|sweep| WALLS.first_hit(sweep).is_none()) {
            return;
        }
        let mut court = Court::new(in_play.rules);
        if is_near {
            arena.furnish(&mut court, in_play.entity, ball, flight);
        }
        flight.fly(TICK_SECONDS, &mut court);
        for incident in court.log {
            arena.apply(in_play.entity, ball, flight, incident);
        }
    }
}

/// Most ticks are spent far from both paddles, and then nothing has to be looked up.
#[inline]
fn can_meet_more_than_walls(rules: &Pong, flight: &Flight) -> bool {
    let stride = flight.velocity.abs().element_sum() * TICK_SECONDS;
    let reach = flight.position.x.abs() + stride + flight.ball.radius;
    rules.mode == Mode::Power || reach + 2.0 * HALF_THICKNESS >= rules.tuning.paddle_distance
}

impl Courts<'_, '_> {
    /// Puts on a court the paddle, the shield and the pick-ups that a ball could meet.
    #[inline]
    fn furnish(
        &self,
        court: &mut Court,
        match_id: Entity,
        ball: Entity,
        flight: &Flight,
    ) -> Option<()> {
        let (rules, seats, _, rally, pick_ups, _) = self.matches.get(match_id).ok()?;
        // No ball is quick enough to meet both paddles in one tick.
        let near = usize::from(flight.position.x > 0.0);
        if let Some(&seat) = seats.get(near)
            && let Ok((paddle, centre, velocity, powers, _)) = self.seats.get(seat)
            && !rules.is_worn_out(rally.hits)
        {
            court.shields[near] = powers.shield;
            court.bats[near] = Some(Bat {
                paddle: *paddle,
                start: Paddle::start_of_tick(centre, velocity),
                velocity: velocity.0,
                pace: rules.pace(powers, rally.hits),
            });
        }
        if let Some(pick_ups) = pick_ups
            && self.owners.get(ball).ok()?.0.0.is_some()
        {
            court.pick_ups.clone_from(&pick_ups.lying);
        }
        Some(())
    }

    fn apply(
        &mut self,
        match_id: Entity,
        ball: Entity,
        flight: &Flight,
        incident: Incident,
    ) -> Option<()> {
        let (rules, seats, balls, mut rally, pick_ups, mut log) =
            self.matches.get_mut(match_id).ok()?;
        log.push(incident);
        let (mut owner, mut trick) = self.owners.get_mut(ball).ok()?;
        match incident.what {
            What::Returned(seat) => {
                let (.., mut powers, (mut hits, mut counts)) =
                    self.seats.get_mut(seats[seat.index()]).ok()?;
                hits.0 = hits.0.saturating_add(1);
                powers.fast_shot = false;
                owner.0 = Some(seat);
                rally.count_hit();
                *trick = counts.shot(flight);
                let rival = *seats.get(seat.rival().index())?;
                let (_, centre, .., (_, mut counts)) = self.seats.get_mut(rival).ok()?;
                counts.wait(centre.y);
            }
            What::Bounced if incident.at.y.abs() + flight.ball.radius > HALF_FIELD.y - 0.1 => {
                let (.., (_, mut counts)) = self.seats.get_mut(seats[owner.0?.index()]).ok()?;
                counts.bank(&mut trick);
            }
            What::Saved(seat) => {
                let (.., mut powers, _) = self.seats.get_mut(seats[seat.index()]).ok()?;
                powers.shield = false;
            }
            What::Missed(seat) => rally.missed.push((seat, ball)),
            What::Won(pick_up) => {
                pick_ups?.lying.retain(|lying| *lying != pick_up);
                let winner = owner.0?;
                let (.., (_, mut counts)) = self.seats.get_mut(seats[winner.index()]).ok()?;
                counts.pick_up();
                let taker = if pick_up.gift == Gift::Shrink {
                    winner.rival()
                } else {
                    winner
                };
                let (.., mut powers, _) = self.seats.get_mut(seats[taker.index()]).ok()?;
                powers.take(pick_up.gift, &rules.tuning);
                if pick_up.gift == Gift::Multiball && balls.len() < MOST_BALLS {
                    // A little slower, so that the two do not arrive together.
                    let mut twin = *flight;
                    twin.velocity *= Vec2::new(0.7, -0.7);
                    self.commands
                        .spawn((InMatch(match_id), twin.components(), *owner));
                }
            }
            What::Served | What::Bounced | What::Bent | What::Scored(_) | What::Arrived => {}
        }
        Some(())
    }
}
