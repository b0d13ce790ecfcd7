//! Verdicts on capsules, and on the boss's fire.

use bevy::prelude::*;
use physics::{Chase, Paddle, PaddleIntent};
use sim::{Habit, Mark, Remark, Seat, Ticks, Verdict};

use crate::bots::Scene;
use crate::levels::{Bonus, Temper};
use crate::rules::CAPSULE_HALF_SIZE;

pub(super) const CAPSULES: Habit = Habit {
    name: "capsules",
    words: "going for the wrong capsules",
    drill: "bounce",
};
pub(super) const WASTE: Habit = Habit {
    name: "waste",
    words: "letting good capsules fall",
    drill: "bounce",
};
pub(super) const FIRE: Habit = Habit {
    name: "fire",
    words: "standing in the Warden's fire",
    drill: "bounce",
};

const BAD_CAPSULE: f32 = 0.07;
const WASTED_CAPSULE: f32 = 0.05;
const BURN: f32 = 0.14;
/// These are tried again from so long before.
const RUN_UP: Ticks = Ticks(180);
/// With a ball due as soon as this, a paddle has no choice of where to be.
const NO_CHOICE: Ticks = Ticks(60);
/// With no ball to see to for so long before and after, it has time to fetch a capsule.
const LEISURE: Ticks = Ticks(100);

/// Puts a lost ball down to a capsule, if the paddle caught one far from where the ball landed.
pub(super) fn blame_capsule(
    mut verdict: Verdict,
    chase: &Chase,
    paddle: &Paddle,
    detour: Option<(Bonus, Vec2)>,
) -> Verdict {
    let is_away = |(_, at): &(Bonus, Vec2)| {
        let from_ball = (at.x - chase.place(paddle)).abs();
        from_ball > (4.0 * paddle.half_length).max((chase.stood - chase.place(paddle)).abs())
    };
    if let Some((bonus, at)) = detour.filter(is_away) {
        verdict.says = format!(
            "You left the ball for the {} capsule, and did not get back. No capsule is worth the last ball.",
            bonus.title()
        );
        verdict.habit = CAPSULES.name;
        verdict
            .remark
            .wrong
            .push(Mark::Area(Rect::from_center_half_size(
                at,
                CAPSULE_HALF_SIZE,
            )));
    }
    verdict
}

/// The start and the verdict of catching a good capsule, or a bad one that could have been let fall.
pub(super) fn verdict_of_capsule<'a>(
    scene: &Scene,
    seat: Seat,
    bonus: Bonus,
    mut chases: impl Iterator<Item = &'a Chase>,
) -> Option<(Ticks, Verdict)> {
    if bonus.temper() == Temper::Good {
        let says = format!("You caught the {} capsule.", bonus.title());
        let (from, mut verdict) = fault(scene, seat, (CAPSULES, 0.0), says);
        verdict.remark.right = std::mem::take(&mut verdict.remark.wrong);
        return Some((
            from,
            Verdict {
                merit: 0.5,
                ..verdict
            },
        ));
    }
    // A quicker ball also ends the level sooner.
    let is_bad = bonus.temper() == Temper::Bad && bonus != Bonus::Fast;
    let says = || {
        format!(
            "You caught the {} capsule with no ball to return. Let the red ones fall.",
            bonus.title()
        )
    };
    (is_bad && chases.all(|it| it.due > scene.now + NO_CHOICE))
        .then(|| fault(scene, seat, (CAPSULES, BAD_CAPSULE), says()))
}

/// The same for one that is passing the paddle at `place`, whose last return was at `touched`.
pub(super) fn verdict_of_passing<'a>(
    scene: &Scene,
    (seat, touched): (Seat, Ticks),
    (bonus, place): (Bonus, Vec2),
    mut chases: impl Iterator<Item = &'a Chase>,
) -> Option<(Ticks, Verdict)> {
    let is_idle = touched + LEISURE < scene.now && chases.all(|it| it.due > scene.now + LEISURE);
    if bonus.temper() != Temper::Good || !is_idle {
        return None;
    }
    let says = format!(
        "You let the {} capsule fall, with no ball to return.",
        bonus.title()
    );
    let (from, mut verdict) = fault(scene, seat, (WASTE, WASTED_CAPSULE), says);
    verdict.remark.right.push(Mark::Area(
        scene
            .paddle
            .rect(scene.centre.with_x(place.x))
            .inflate(12.0),
    ));
    verdict
        .answer
        .push(from.max(touched), &PaddleIntent::toward(place.x));
    verdict.settled_at = scene.now - NO_CHOICE;
    Some((from.max(touched), verdict))
}

pub(super) fn verdict_of_burn(scene: &Scene, seat: Seat) -> (Ticks, Verdict) {
    let says = "The Warden's fire hit you. It aims at where you stand, so step aside when it opens its mouth.";
    fault(scene, seat, (FIRE, BURN), says.into())
}

fn fault(scene: &Scene, seat: Seat, (habit, loss): (Habit, f32), says: String) -> (Ticks, Verdict) {
    let wrong = vec![Mark::Area(scene.paddle.rect(scene.centre).inflate(12.0))];
    let verdict = Verdict {
        loss,
        says,
        habit: habit.name,
        remark: Remark {
            seat: Some(seat),
            wrong,
            ..default()
        },
        shown_at: scene.now - Ticks(2),
        settled_at: scene.now,
        ..default()
    };
    (scene.now - RUN_UP, verdict)
}
