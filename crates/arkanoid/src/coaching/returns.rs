//! Judges a return by the bricks that it hits, beside the others that could have been played.

use bevy::prelude::*;
use physics::{Chase, Flight};
use sim::{Habit, Mark, Verdict};

use super::sides::foresee;
use crate::bots::{Forecast, Promise, SHOT_SECONDS, Scene, fly};

pub(super) const AIMLESS: Habit = Habit {
    name: "aimless",
    words: "returning without aim",
    drill: "aim",
};
pub(super) const TUNNEL: Habit = Habit {
    name: "tunnel",
    words: "missing the way above the wall",
    drill: "aim",
};

/// Where on the paddle a ball is tried, on each side of its middle. Its very ends are no advice to give.
const OFFSETS: i8 = 6;
const WIDEST: f32 = 0.85;
/// What a second of flight costs, in hits.
const HASTE: f32 = 0.8;
/// What it costs to hit nothing where something could be hit, and to forgo each further hit.
const BLANK: f32 = 0.05;
const EACH_HIT: f32 = 0.005;
const MOST_LOSS: f32 = 0.08;
const MOST_CORNERS: usize = 14;

/// A return that has been flown.
pub(super) struct Tried {
    /// Where the paddle's centre is for it.
    pub centre: f32,
    pub promise: Promise,
    path: Vec<Vec2>,
    /// In hits.
    worth: f32,
}

impl Tried {
    fn of(scene: &Scene, centre: f32, shot: &Forecast) -> Self {
        let promise = Promise::of(scene, scene.wall, shot);
        let seconds = shot.arrival().unwrap_or(SHOT_SECONDS) * f32::from(!promise.finishes);
        let worth = f32::from(promise.hits) + f32::from(promise.on_boss) - HASTE * seconds;
        Self {
            centre,
            promise,
            path: shot.path().take(MOST_CORNERS).collect(),
            worth,
        }
    }

    fn hits(&self) -> u16 {
        self.promise.hits.saturating_add(self.promise.on_boss)
    }
}

/// The returns of a ball that has got to the lane.
pub(super) fn try_returns<'a>(
    scene: &'a Scene,
    arrival: Flight,
) -> impl Iterator<Item = Tried> + 'a {
    let arrival = foresee(scene, arrival, 0.0);
    let step = WIDEST * scene.paddle.half_length / f32::from(OFFSETS);
    let x = arrival.flight.position.x;
    let centres = (-OFFSETS..=OFFSETS).map(move |offset| x + step * f32::from(offset));
    // A paddle's intent holds sixteenths of a unit.
    let centres = centres.map(|centre| (centre * 16.0).round() / 16.0);
    (centres.filter(|centre| centre.abs() <= scene.paddle.travel()))
        .map(move |centre| Tried::of(scene, centre, &fly(scene, &arrival, centre)))
}

/// `sent` is the ball as it leaves the paddle, or sticks to it.
pub(super) fn verdict_of_return(scene: &Scene, chase: &Chase, sent: Option<Flight>) -> Verdict {
    let (ease, mut verdict) = (
        chase.ease(scene.paddle, chase.stood),
        chase.plain_verdict(scene.now),
    );
    verdict.merit = 1.01 - ease;
    verdict.says = format!("You got to this ball in {:.1} seconds.", chase.seconds());
    let Some(sent) = sent.filter(|it| scene.rival.is_none() && it.velocity != Vec2::ZERO) else {
        return verdict;
    };
    let own = Tried::of(scene, scene.centre.x, &foresee(scene, sent, SHOT_SECONDS));
    let is_better =
        |it: &Tried| it.hits() > own.hits() && (own.hits() == 0 || it.worth > own.worth + 1.0);
    let better = try_returns(scene, chase.arrival).filter(is_better);
    let Some(best) = better.max_by(|one, other| one.worth.total_cmp(&other.worth)) else {
        if f32::from(own.hits()) > verdict.merit {
            verdict.merit = own.hits().into();
            verdict.says = format!("This return was on course for {}.", hits_text(own.hits()));
        }
        verdict.remark.right.push(Mark::Path(own.path));
        return verdict;
    };
    let part = match best.centre - chase.arrival.position.x {
        ..-1.0 => "right part",
        1.0.. => "left part",
        _ => "middle",
    };
    let (habit, feat) = match (own.promise.from_above, best.promise.from_above) {
        (0, 3..) => (TUNNEL, "got above the wall, for"),
        _ => (AIMLESS, "made"),
    };
    let (made, possible) = (hits_text(own.hits()), hits_text(best.hits()));
    let loss = BLANK * f32::from(own.hits() == 0) + EACH_HIT * (best.worth - own.worth).max(0.0);
    verdict.remark.aside.clear();
    verdict.remark.wrong.push(Mark::Path(own.path));
    verdict.remark.right.push(Mark::Path(best.path));
    Verdict {
        loss: ease * loss.min(MOST_LOSS),
        merit: 0.0,
        says: format!(
            "This return was on course for {made}. Off the {part} of your paddle it would have {feat} {possible}."
        ),
        habit: habit.name,
        answer: chase.answer([chase.stood, best.centre]),
        ..verdict
    }
}

fn hits_text(hits: u16) -> String {
    match hits {
        0 => "no brick".into(),
        1 => "one hit".into(),
        _ => format!("{hits} hits"),
    }
}
