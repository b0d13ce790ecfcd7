//! How a learner moves a paddle.

use bevy::prelude::*;
use sim::{ActionMark, ChooseActions, Controls, Learner, Phase, Tick, Ticks};

use crate::body::{Axis, Position};
use crate::paddle::{Paddle, PaddleIntent};
use crate::sweep::TICK_SECONDS;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        push_paddles.in_set(Phase::Decide).after(ChooseActions),
    );
}

/// Each move's share of the paddle's top speed, upward or to the right. So many actions on, the
/// same moves also fire.
const PUSHES: [f32; 5] = [0.0, 0.25, -0.25, 1.0, -1.0];
const UPRIGHT_LABELS: [&str; 5] = ["stay", "up", "down", "dash up", "dash down"];
const LEVEL_LABELS: [&str; 10] = [
    "stay",
    "right",
    "left",
    "dash right",
    "dash left",
    "fire",
    "right, fire",
    "left, fire",
    "dash right, fire",
    "dash left, fire",
];
/// In the chart of odds: the length of a bar of 100%, and the distance between two bars.
const BAR: f32 = 90.0;
const ROW: f32 = 20.0;

impl Paddle {
    /// A learner's five moves. If the paddle `fires`, five more do that too.
    pub const fn controls(fires: bool) -> Controls {
        Controls {
            name: "moves",
            actions: PUSHES.len() * (1 + fires as usize),
            steps: [Ticks(4); 2],
            turns: None,
            mark,
        }
    }
}

fn push_paddles(mut seats: Query<(&mut Learner, &Paddle, &Position, &mut PaddleIntent)>) {
    (seats.iter_mut()).for_each(|(mut learner, paddle, centre, mut intent)| {
        let action = usize::from(learner.held());
        let stride = PUSHES[action % PUSHES.len()] * paddle.max_speed * TICK_SECONDS;
        *intent = PaddleIntent::toward(paddle.lane().of(centre.0) + stride);
        intent.target.take_if(|_| stride == 0.0);
        intent.fire = action >= PUSHES.len();
    });
}

/// One bar of a chart that stands on the paddle's half of the field.
fn mark(world: &World, seat: Entity, action: usize, share: f32) -> Option<ActionMark> {
    let (paddle, centre) = (world.get::<Paddle>(seat)?, world.get::<Position>(seat)?);
    let (labels, foot) = match paddle.lane() {
        Axis::Y => (&UPRIGHT_LABELS[..], Vec2::new(centre.x / 2.0, -200.0)),
        Axis::X => (&LEVEL_LABELS[..], Vec2::new(-110.0, centre.y * 0.62)),
    };
    let label = labels.get(action)?;
    // From the top: the fastest move one way, down to the fastest the other, and then with fire.
    let push = PUSHES[action % PUSHES.len()];
    let row = PUSHES.iter().filter(|&&it| it > push).count() + action - action % PUSHES.len();
    let start = foot + Vec2::Y * ROW * (labels.len() as f32 / 2.0 - row as f32);
    let bar = |y: f32| {
        [0.0, 1.0 + BAR * share]
            .map(|x| start + Vec2::new(x, y))
            .into()
    };
    Some(ActionMark {
        label,
        at: start - Vec2::X * 76.0,
        lines: [-1.5, 0.0, 1.5].map(bar).into(),
    })
}
