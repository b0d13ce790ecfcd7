//! What is true of a plan.

use bevy::prelude::*;
use physics::Paddle;
use stage::Third;

use crate::bots::Plan;
use crate::levels::Bonus;
use crate::rules::{Boosts, HALF_FIELD};

/// A paddle that is this far from a ball has a long way to go.
const LONG_WAY: f32 = 150.0;
/// The hits after the ceiling that show a ball to be behind the wall, and not just on its way back.
const BEHIND_THE_WALL: u16 = 3;

/// What anyone can see of a court, from one seat.
pub(super) struct Seen<'a> {
    pub paddle: &'a Paddle,
    pub boosts: &'a Boosts,
    /// In a duel, where the other paddle is along its lane.
    pub rival: Option<f32>,
    /// The oldest capsule that the plan [is fetching](is_fetching).
    pub fetched: Option<Bonus>,
    pub flying: usize,
    pub holds_ball: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// Its shot ends the level.
    Finishes,
    Exits,
    HitsBoss(u16),
    /// Its shot hits so many bricks after it has come off the ceiling.
    GetsBehind(u16),
    /// Its route passes under a capsule that it wants.
    Fetches(Bonus),
    Tunnels(Third),
    /// Its shot comes off this wall first, and hits so many bricks.
    Banks(Third, u16),
    /// Its shot hits so many bricks, and the first is there.
    Hits(u16, Third),
    /// In a duel, its shot arrives a long way from the rival.
    Stretches(Third),
    Places(Third),
    /// It has found no shot that hits anything.
    Probes,
    Juggles(usize),
    Fires,
    Launches,
    Meets(Third),
    /// It goes under the ball, and foresees nothing.
    Follows,
    Waits,
}

pub(super) fn third_at(x: f32) -> Third {
    Third::of(x / HALF_FIELD.x)
}

/// Whether a plan takes the paddle under the capsule that is at `at`.
pub(super) fn is_fetching(plan: &Plan, at: Vec2) -> bool {
    plan.fetching.iter().any(|x| (x - at.x).abs() < 6.0)
}

/// All that is true of a plan, the most telling first.
pub(super) fn facts(plan: &Plan, seen: &Seen) -> impl Iterator<Item = Fact> + use<> {
    let [finishes, boss, behind, tunnels, banks, shot] = of_shot(plan, seen).unwrap_or_default();
    let exits = seen.boosts.has(Bonus::Exit) && plan.goal >= seen.paddle.travel() - 1.0;
    let has_laser = seen.boosts.has(Bonus::Laser);
    let meets = match plan.path.last() {
        Some(landing) => Fact::Meets(third_at(landing.x)),
        None if plan.is_meeting => Fact::Follows,
        None => Fact::Waits,
    };
    let all = [
        finishes,
        exits.then_some(Fact::Exits),
        boss,
        behind,
        seen.fetched.map(Fact::Fetches),
        tunnels,
        banks,
        shot,
        // A duel has two from its start.
        (seen.flying > 1 && seen.rival.is_none()).then_some(Fact::Juggles(seen.flying)),
        (plan.fire && has_laser).then_some(Fact::Fires),
        (plan.fire && seen.holds_ball).then_some(Fact::Launches),
        (seen.flying > 0).then_some(meets),
    ];
    all.into_iter().flatten()
}

fn of_shot(plan: &Plan, seen: &Seen) -> Option<[Option<Fact>; 6]> {
    let shot = plan.shot.as_ref()?;
    let promise = shot.promise?;
    if let Some(rival) = seen.rival {
        let placed = promise.arrival.map(|x| match (x - rival).abs() > LONG_WAY {
            true => Fact::Stretches(third_at(x)),
            false => Fact::Places(third_at(x)),
        });
        return Some([None, None, None, None, None, placed]);
    }
    let (hits, first) = (promise.hits, shot.bricks.first().map(|at| third_at(at.x)));
    let wall = (shot.path.get(1)).filter(|_| promise.banks && hits > 0);
    Some([
        promise.finishes.then_some(Fact::Finishes),
        (promise.on_boss > 0).then_some(Fact::HitsBoss(promise.on_boss)),
        (promise.from_above >= BEHIND_THE_WALL).then_some(Fact::GetsBehind(promise.from_above)),
        first.filter(|_| promise.tunnels).map(Fact::Tunnels),
        wall.map(|at| Fact::Banks(third_at(at.x), hits)),
        (first.map(|first| Fact::Hits(hits, first)))
            .or((promise.on_boss == 0 && !promise.finishes).then_some(Fact::Probes)),
    ])
}
