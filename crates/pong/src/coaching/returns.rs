//! Judges a return by how far it makes the rival go, beside the others that could have been played.

use bevy::prelude::*;
use physics::{Chase, Flight, Paddle, lengths};
use sim::{Habit, Mark, Ticks, Verdict};

use crate::bots::Forecast;
use crate::rules::Pong;

pub(super) const TOO_EASY: Habit = Habit {
    name: "easy",
    words: "returning too gently",
    drill: "aim",
};
/// What it costs to send a ball straight to a rival who could have been made to run.
const GIFT: f32 = 0.11;
/// Where on the paddle a ball is tried, from its middle. Its very ends are no advice to give.
pub(super) const OFFSETS: [f32; 9] = [0.0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6, 0.8, -0.8];

/// A ball as it leaves a paddle.
pub(super) struct Return {
    pub paddle: Paddle,
    pub sent: Flight,
    /// The other paddle, and its centre.
    pub rival: Option<(Paddle, Vec2)>,
}

/// The flight of a ball that a still paddle takes at an offset, and where that paddle has to be.
pub(super) fn try_return(
    rules: &Pong,
    (mut ball, pace): (Flight, f32),
    (paddle, offset): (&Paddle, f32),
    (rival, rivals_centre): (Paddle, Vec2),
) -> Option<(Forecast, f32)> {
    let centre = ball.position.y - offset * paddle.reach(ball.ball.radius);
    rules.tuning.send(
        &mut ball,
        &Paddle {
            swing: 0.0,
            ..*paddle
        },
        offset,
        pace,
    );
    let forecast = Forecast::of(rules, ball, &rival, rivals_centre, &[])?;
    (centre.abs() <= paddle.travel()).then_some((forecast, centre))
}

pub(super) fn verdict_of_return(
    rules: &Pong,
    chase: &Chase,
    played: &Return,
    now: Ticks,
) -> Verdict {
    let (Return { paddle, sent, .. }, mut verdict) = (played, chase.plain_verdict(now));
    let ease = chase.ease(paddle, chase.stood);
    verdict.merit = 1.01 - ease;
    verdict.says = format!("You got to this ball in {:.1} seconds.", chase.seconds());
    let flown = |&(rival, centre): &(Paddle, Vec2)| Forecast::of(rules, *sent, &rival, centre, &[]);
    let Some((rival, own)) = played.rival.zip(played.rival.as_ref().and_then(flown)) else {
        return verdict;
    };
    // In lengths of the rival's paddle.
    let run = |shot: &Forecast| {
        let gap = (shot.arrival.position.y - rival.1.y).abs() - rival.0.reach(sent.ball.radius);
        gap.max(0.0) / (2.0 * rival.0.half_length)
    };
    let ball = (chase.arrival, sent.velocity.x.abs());
    let others = OFFSETS
        .into_iter()
        .filter_map(|it| try_return(rules, ball, (paddle, it), rival));
    let Some((best, centre)) = others.max_by(|one, other| run(&one.0).total_cmp(&run(&other.0)))
    else {
        return verdict;
    };
    let (made, possible) = (run(&own), run(&best));
    if possible < 1.0 || made > possible / 2.0 {
        if made / 4.0 > verdict.merit {
            verdict.merit = made / 4.0;
            verdict.says = format!("This return landed {} from your rival.", lengths(made));
        }
        verdict.remark.right.push(Mark::Path(own.path));
        return verdict;
    }
    let landed = match made {
        0.0 => "went straight to your rival".into(),
        _ => format!("landed only {} from your rival", lengths(made)),
    };
    let part = match centre - chase.arrival.position.y {
        ..-1.0 => "upper part",
        1.0.. => "lower part",
        _ => "middle",
    };
    verdict.remark.aside.clear();
    verdict.remark.wrong.push(Mark::Path(own.path));
    verdict.remark.right.push(Mark::Path(best.path));
    Verdict {
        // Whoever only just gets to a ball cannot place it too.
        loss: GIFT * ease * (1.0 - 2.0 * made / possible) * (possible / 3.0).min(1.0),
        merit: 0.0,
        says: format!(
            "This return {landed}. Off the {part} of your paddle it would have landed {} away.",
            lengths(possible)
        ),
        habit: TOO_EASY.name,
        answer: chase.answer([chase.stood, centre]),
        ..verdict
    }
}
