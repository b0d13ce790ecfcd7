//! The systems that move every game's paddles and balls.

use bevy::ecs::query::{QueryData, QueryItem};
use bevy::ecs::system::{StaticSystemParam, SystemParam, SystemParamItem};
use bevy::prelude::*;
use sim::{Elapsed, Members, MembersWith, Phase, Tick, Ticks};

use crate::body::{Ball, Position, Previous, Velocity};
use crate::flight::Flight;
use crate::paddle::{Paddle, PaddleIntent};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            remember_positions.in_set(Phase::Prepare),
            slide_paddles.after(Phase::Act).before(Phase::Move),
        ),
    );
}

/// What a game's balls fly through: a system parameter that borrows its paddles, bricks and
/// messages. A query in it that reads [`Position`] or [`Velocity`] needs `Without<Ball>`.
pub trait Arena: SystemParam + 'static {
    /// The component on the matches whose balls these are.
    type Rules: Component;
    /// What else the game needs of a ball, which is fetched with its flight.
    type Ball: QueryData + 'static;

    /// Those of a match's members that may be balls. With none, which is all that a game needs,
    /// its [`MembersWith<Ball>`] are flown.
    #[inline]
    fn balls<'a>(_: &InPlay<'a, Self::Rules>) -> &'a [Entity] {
        &[]
    }

    /// Comes once in each tick, before any ball flies.
    #[inline]
    fn survey(_: &mut SystemParamItem<Self>) {}

    /// Takes one `ball` of a match through one tick, by flying it through the game's
    /// [`Course`](crate::Course) for [`TICK_SECONDS`](crate::TICK_SECONDS).
    fn fly(
        arena: &mut SystemParamItem<Self>,
        in_play: &InPlay<Self::Rules>,
        ball: QueryItem<Self::Ball>,
        flight: &mut Flight,
    );
}

/// The match that a ball is in.
pub struct InPlay<'a, R> {
    /// The match itself.
    pub entity: Entity,
    /// Its rules.
    pub rules: &'a R,
    /// All that it owns.
    pub members: &'a Members,
    /// The ticks that it has played.
    pub now: Ticks,
}

/// Flies the balls of one game's matches, oldest first. The game adds it to [`Phase::Move`].
pub fn fly_balls<A: Arena>(
    matches: Query<(Entity, &A::Rules, &Members, &MembersWith<Ball>, &Elapsed)>,
    mut balls: Query<(&mut Ball, &mut Position, &mut Velocity, A::Ball)>,
    mut arena: StaticSystemParam<A>,
) {
    A::survey(&mut arena);
    for (entity, rules, members, all_balls, &Elapsed(now)) in &matches {
        let in_play = InPlay {
            entity,
            rules,
            members,
            now,
        };
        let flown = match A::balls(&in_play) {
            [] => &all_balls[..],
            chosen => chosen,
        };
        for &member in flown {
            if let Ok((mut ball, mut position, mut velocity, rest)) = balls.get_mut(member) {
                let mut flight = Flight::of(&ball, &position, &velocity);
                A::fly(&mut arena, &in_play, rest, &mut flight);
                (*ball, *position, *velocity) = flight.components();
            }
        }
    }
}

fn remember_positions(mut bodies: Query<(&mut Previous, &Position)>) {
    (bodies.iter_mut()).for_each(|(mut previous, position)| previous.place = Some(position.0));
}

fn slide_paddles(mut paddles: Query<(&mut Paddle, &mut Position, &mut Velocity, &PaddleIntent)>) {
    (paddles.iter_mut()).for_each(|(mut paddle, mut position, mut velocity, &intent)| {
        *velocity = paddle.slide(&mut position, intent);
    });
}
