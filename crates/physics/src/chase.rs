//! A paddle's chase of one ball, as the coaches of both paddle games judge it.

use bevy::prelude::*;
use sim::{Habit, Mark, Remark, Script, Seat, Ticks, Verdict};

use crate::flight::Flight;
use crate::paddle::{Paddle, PaddleIntent};

/// The quickest that anyone reacts.
const REACTION: Ticks = Ticks(18);
/// With so many seconds to spare, a strong player is sure of a ball.
const AMPLE_SECONDS: f32 = 0.4;
/// What it costs to miss such a ball.
const MISS: f32 = 0.4;
/// A chase is tried again from this long before it began.
const RUN_UP: Ticks = Ticks(72);
/// A paddle that goes slower than so many units a second has stopped.
const AT_REST: f32 = 30.0;

/// A ball on its way to a paddle's lane.
#[derive(Clone, Debug)]
pub struct Chase {
    /// The paddle's seat.
    pub seat: Seat,
    /// From when to try it again.
    pub from: Ticks,
    /// From when its flight could be read, with no other ball to see to.
    pub since: Ticks,
    /// Where along its lane the paddle was then.
    pub stood: f32,
    /// When it gets there.
    pub due: Ticks,
    /// The ball as it does.
    pub arrival: Flight,
    /// The corners of its path.
    pub path: Vec<Vec2>,
}

impl Chase {
    /// The habit of getting there too late.
    pub const LATE: Habit = Habit {
        name: "late",
        words: "setting out too late",
        drill: "bounce",
    };
    /// That of going to the wrong place.
    pub const MISREAD: Habit = Habit {
        name: "misread",
        words: "misreading the ball",
        drill: "bounce",
    };
    /// That of waiting in the wrong place.
    pub const POSITION: Habit = Habit {
        name: "position",
        words: "waiting out of position",
        drill: "bounce",
    };

    /// The start of a second try at a chase that begins `now`, after the seat's `last` touch of a ball.
    pub fn run_up(now: Ticks, last: Ticks) -> Ticks {
        (now - RUN_UP).max(last).min(now - Ticks(1))
    }

    /// The seconds from when it could be read to its arrival.
    pub fn seconds(&self) -> f32 {
        (self.due - self.since).seconds()
    }

    /// The chance, from 0 to 1, that a strong player who waits at `place` returns it.
    pub fn ease(&self, paddle: &Paddle, place: f32) -> f32 {
        let gap = (self.place(paddle) - place).abs() - paddle.reach(self.arrival.ball.radius);
        let spare = self.seconds() - REACTION.seconds() - gap.max(0.0) / paddle.max_speed.max(1.0);
        (spare / AMPLE_SECONDS).clamp(0.0, 1.0)
    }

    /// Where along the lane it arrives.
    pub fn place(&self, paddle: &Paddle) -> f32 {
        paddle.lane().of(self.arrival.position)
    }

    /// Waits at one place until the flight has been read, and then goes to another.
    pub fn answer(&self, [wait, meet]: [f32; 2]) -> Script {
        let mut script = Script::default();
        script.push(self.from, &PaddleIntent::toward(wait));
        script.push(self.since + REACTION, &PaddleIntent::toward(meet));
        script
    }

    /// A verdict with no fault or merit, which is shown just before `now`.
    pub fn plain_verdict(&self, now: Ticks) -> Verdict {
        Verdict {
            remark: Remark {
                seat: Some(self.seat),
                aside: vec![Mark::Path(self.path.clone())],
                ..default()
            },
            shown_at: (now - Ticks(1)).min(self.due - Ticks(2)).max(self.from),
            settled_at: self.due - Ticks(30),
            ..default()
        }
    }

    /// The verdict on a paddle that was at `centre` as the ball went past it.
    pub fn verdict_of_miss(&self, paddle: &Paddle, centre: Vec2, now: Ticks) -> Verdict {
        let (place, ended) = (self.place(paddle), paddle.lane().of(centre));
        let reach = paddle.reach(self.arrival.ball.radius);
        let (ease, from_middle) = (self.ease(paddle, self.stood), self.ease(paddle, 0.0));
        let is_far_out = self.stood.abs() > paddle.travel() / 2.0 && self.stood * place <= 0.0;
        let is_out_of_position = is_far_out && from_middle > ease + 0.15;
        let is_short = (place - ended) * (place - self.stood) > 0.0;
        let by = lengths(((place - ended).abs() - reach) / (2.0 * paddle.half_length));
        let (habit, says) = if is_out_of_position {
            let says = "You waited near one wall, and the ball went the other way. From the middle there was time.";
            (Self::POSITION, says.into())
        } else if is_short
            && (ended - self.stood).abs() < reach / 2.0
            && (place - self.stood).abs() > 2.0 * reach
        {
            let seconds = self.seconds();
            (
                Self::LATE,
                format!("You had {seconds:.1} seconds to go to this ball, and hardly moved."),
            )
        } else if is_short && paddle.swing * (place - ended).signum() > AT_REST {
            (
                Self::LATE,
                format!(
                    "You were still on your way when the ball went past, {by} short. Set out as soon as you can tell where it will land."
                ),
            )
        } else {
            (
                Self::MISREAD,
                format!("You misjudged where this ball would land, and missed it by {by}."),
            )
        };
        let wait = if is_out_of_position { 0.0 } else { self.stood };
        let outline = |place| Mark::Area(paddle.rect(paddle.moved(centre, place)).inflate(5.0));
        let mut verdict = self.plain_verdict(now);
        verdict.remark.wrong.push(outline(if is_out_of_position {
            self.stood
        } else {
            ended
        }));
        verdict
            .remark
            .right
            .push(outline(if is_out_of_position { 0.0 } else { place }));
        Verdict {
            loss: MISS * self.ease(paddle, wait),
            says,
            habit: habit.name,
            answer: self.answer([wait, place]),
            shown_at: if is_out_of_position {
                self.since
            } else {
                verdict.shown_at
            },
            ..verdict
        }
    }
}

/// A distance that is given in lengths of a paddle, in a player's words.
pub fn lengths(paddles: f32) -> String {
    match paddles {
        ..0.15 => "a hair".into(),
        ..0.4 => "a quarter of a paddle".into(),
        ..0.75 => "half a paddle".into(),
        ..1.5 => "a paddle's length".into(),
        _ => format!("{paddles:.0} paddle lengths"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Ball, Facing};

    /// On a ball that lands at 200, some ticks after the paddle stood at one place.
    fn missed(ticks: u32, [stood, ended]: [f32; 2], swing: f32) -> Verdict {
        let paddle = Paddle {
            facing: Facing::Right,
            half_length: 40.0,
            half_thickness: 6.0,
            half_lane: 270.0,
            max_speed: 1400.0,
            swing,
        };
        let arrival = Flight {
            ball: Ball::new(7.0),
            position: Vec2::Y * 200.0,
            velocity: Vec2::NEG_X,
        };
        let (since, due) = (Ticks(100), Ticks(100 + ticks));
        let chase = Chase {
            seat: Seat(0),
            from: Ticks(50),
            since,
            stood,
            due,
            arrival,
            path: Vec::new(),
        };
        chase.verdict_of_miss(&paddle, Vec2::Y * ended, due)
    }

    #[test]
    fn a_miss_is_put_down_to_what_the_paddle_did() {
        for (verdict, habit, words) in [
            (
                missed(180, [0.0, 110.0], 200.0),
                "late",
                "half a paddle short",
            ),
            (missed(180, [0.0, 5.0], 0.0), "late", "1.5 seconds"),
            (
                missed(180, [0.0, -90.0], -100.0),
                "misread",
                "3 paddle lengths",
            ),
            (
                missed(70, [-220.0, 100.0], 900.0),
                "position",
                "From the middle",
            ),
        ] {
            assert_eq!(verdict.habit, habit);
            assert!(
                verdict.says.contains(words) && verdict.loss > 0.3,
                "{verdict:?}"
            );
        }
    }

    #[test]
    fn a_ball_that_nobody_could_reach_is_no_fault() {
        assert_eq!(missed(30, [0.0, 100.0], 1400.0).loss, 0.0);
    }
}
