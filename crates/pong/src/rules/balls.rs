//! Flies the balls, and applies what they meet.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use physics::{Arena, Ball, Flight, InPlay, Paddle, Position, TICK_SECONDS, Velocity};
use serde::{Deserialize, Serialize};
use sim::{InMatch, Members, Seat};

use super::court::Bat;
use super::{Court, Gift, Hits, Incident, PickUps, Pong, Powers, Rally, What};

/// In play at one time.
pub(super) const MOST_BALLS: usize = 4;

/// The seat that last hit a ball, and wins the pick-ups that it goes through.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Owner(pub Option<Seat>);

/// An incident, for views and sounds.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Happened {
    pub game: Entity,
    pub at: Vec2,
    pub what: What,
}

/// What balls fly through.
#[derive(SystemParam)]
pub(super) struct Courts<'w, 's> {
    matches: Query<
        'w,
        's,
        (
            &'static Pong,
            &'static Members,
            &'static mut Rally,
            Option<&'static mut PickUps>,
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
            &'static mut Hits,
        ),
        Without<Ball>,
    >,
    owners: Query<'w, 's, &'static mut Owner>,
    happened: MessageWriter<'w, Happened>,
    commands: Commands<'w, 's>,
}

impl Arena for Courts<'static, 'static> {
    type Rules = Pong;
    type Ball = Entity;

    #[inline]
    fn balls<'a>(game: &InPlay<'a, Pong>) -> &'a [Entity] {
        &game.members[game.rules.paddles.len()..]
    }

    #[inline]
    fn fly(arena: &mut Courts, game: &InPlay<Pong>, ball: Entity, flight: &mut Flight) {
        let game = game.entity;
        for incident in arena.fly_ball(game, ball, flight).into_iter().flatten() {
            arena.apply(game, ball, flight, incident);
        }
    }
}

impl Courts<'_, '_> {
    #[inline]
    fn fly_ball(&self, game: Entity, ball: Entity, flight: &mut Flight) -> Option<Vec<Incident>> {
        let (rules, members, rally, pick_ups) = self.matches.get(game).ok()?;
        let mut court = Court::new(rules);
        // No ball is quick enough to meet both paddles in one tick.
        let near = usize::from(flight.position.x > 0.0);
        if let Ok((paddle, centre, velocity, powers, _)) = self.seats.get(members[near]) {
            court.shields[near] = powers.shield;
            court.bats[near] = Some(Bat {
                paddle: *paddle,
                start: Paddle::start_of_tick(centre, velocity),
                velocity: velocity.0,
                pace: rules.pace(powers, rally.hits),
            });
        }
        if let Some(pick_ups) = pick_ups
            && self.owners.get(ball).ok()?.0.is_some()
        {
            court.pick_ups.clone_from(&pick_ups.lying);
        }
        flight.fly(TICK_SECONDS, &mut court);
        Some(court.log)
    }

    fn apply(
        &mut self,
        game: Entity,
        ball: Entity,
        flight: &Flight,
        Incident { at, what }: Incident,
    ) -> Option<()> {
        self.happened.write(Happened { game, at, what });
        let (rules, members, mut rally, pick_ups) = self.matches.get_mut(game).ok()?;
        let mut owner = self.owners.get_mut(ball).ok()?;
        match what {
            What::Returned(seat) => {
                let (.., mut powers, mut hits) = self.seats.get_mut(members[seat.index()]).ok()?;
                hits.0 = hits.0.saturating_add(1);
                powers.fast_shot = false;
                owner.0 = Some(seat);
                rally.count_hit();
            }
            What::Saved(seat) => {
                let (.., mut powers, _) = self.seats.get_mut(members[seat.index()]).ok()?;
                powers.shield = false;
            }
            What::Missed(seat) => rally.missed.push((seat, ball)),
            What::Won(pick_up) => {
                pick_ups?.lying.retain(|lying| *lying != pick_up);
                let winner = owner.0?;
                let taker = if pick_up.gift == Gift::Shrink {
                    winner.rival()
                } else {
                    winner
                };
                let (.., mut powers, _) = self.seats.get_mut(members[taker.index()]).ok()?;
                powers.take(pick_up.gift, &rules.tuning);
                if pick_up.gift == Gift::Multiball
                    && members.len() - rules.paddles.len() < MOST_BALLS
                {
                    // A little slower, so that the two do not arrive together.
                    let mut twin = *flight;
                    twin.velocity *= Vec2::new(0.7, -0.7);
                    self.commands
                        .spawn((InMatch(game), twin.components(), *owner));
                }
            }
            What::Served | What::Bounced | What::Bent | What::Arrived => {}
        }
        Some(())
    }
}
