//! Sparks, shaking, sounds and music.

use bevy::prelude::*;
use sim::{Happened, Outcome, Seat};
use stage::theme::TEXT;
use stage::{Effects, Label, Sound, Tune, View, Wave};

use super::layout::{FIELD, PongView, colour_of};
use crate::rules::{Incident, Mode, ORIGIN, Pong, Rally, What};

const RECOIL_SECONDS: f32 = 0.18;
/// The hits of a rally at which the music is at its quickest, and the pitch at its highest.
const TENSEST_RALLY: f32 = 16.0;

const SERVE: Sound = Sound::new(Wave::Triangle, &[72], 0.08, 0.5).sliding(5.0);
const HIT: Sound = Sound::new(Wave::Square, &[64], 0.08, 0.6);
const WALL: Sound = Sound::new(Wave::Triangle, &[57], 0.06, 0.6);
const SAVE: Sound = Sound::new(Wave::Sine, &[55, 67], 0.08, 0.8);
const GIFT: Sound = Sound::new(Wave::Triangle, &[72, 76, 79, 84], 0.05, 0.6);
const POINT: Sound = Sound::new(Wave::Square, &[52, 45], 0.16, 0.6).sliding(-2.0);
const TUNE: Tune = Tune {
    steps_per_minute: 220.0,
    lead: &[
        69, 0, 76, 0, 72, 0, 0, 74, 69, 0, 76, 0, 79, 0, 76, 0, 65, 0, 72, 0, 69, 0, 0, 71, 67, 0,
        74, 0, 71, 74, 76, 0,
    ],
    bass: &[
        45, 0, 0, 45, 0, 0, 52, 0, 45, 0, 0, 45, 0, 0, 48, 0, 41, 0, 0, 41, 0, 0, 48, 0, 43, 0, 0,
        43, 0, 0, 47, 0,
    ],
};

pub(super) fn react(
    time: Res<Time<Real>>,
    mut happened: MessageReader<Happened<Incident>>,
    mut views: Query<(&View, &mut PongView, &mut Effects)>,
    matches: Query<(&Pong, &Rally, Has<Outcome>)>,
) {
    let happened: Vec<_> = happened.read().collect();
    for (view, mut memory, mut effects) in &mut views {
        let Ok((rules, rally, over)) = matches.get(view.game) else {
            continue;
        };
        let tension = (rally.hits as f32 / TENSEST_RALLY).min(1.0);
        // The game of 1972 had three beeps and nothing else.
        let is_plain = rules.mode == Mode::Classic;
        if !over && !is_plain {
            effects.music(&TUNE, tension);
        }
        memory.recoil = memory
            .recoil
            .map(|recoil| (recoil - time.delta_secs() / RECOIL_SECONDS).max(0.0));
        for happened in happened.iter().filter(|it| it.match_id == view.game) {
            let Incident { at, what } = happened.incident;
            match what {
                What::Served => effects.play(&SERVE, 0.0),
                What::Bounced => effects.play(&WALL, 0.0),
                What::Returned(_) => effects.play(&HIT, TENSEST_RALLY * tension),
                What::Saved(_) => effects.play(&SAVE, 0.0),
                What::Won(_) => effects.play(&GIFT, 0.0),
                What::Missed(_) => effects.play(&POINT, 0.0),
                What::Bent | What::Scored(_) | What::Arrived => {}
            }
            if !is_plain {
                show(&mut effects, &mut memory, at + ORIGIN, what, |seat| {
                    colour_of(rules, seat)
                });
            }
        }
    }
}

fn show(
    effects: &mut Effects,
    memory: &mut PongView,
    at: Vec2,
    what: What,
    colour: impl Fn(Seat) -> Color,
) {
    let spot = Rect::from_center_size(at, Vec2::splat(8.0));
    match what {
        What::Bounced => effects.burst(spot, TEXT, 4, 26.0),
        What::Returned(seat) | What::Saved(seat) => {
            effects.burst(spot, colour(seat), 12, 60.0);
            memory.recoil[seat.index()] = f32::from(!effects.is_calm());
        }
        What::Won(pick_up) => {
            let (name, _, colour) = pick_up.gift.look();
            effects.burst(spot, colour, 20, 80.0);
            // Along the top, where it does not cover the ball.
            let above = at.with_y(ORIGIN.y + FIELD.max.y - 44.0);
            effects.pop_up(Label::display(name.to_uppercase(), above, 14.0).colour(colour));
        }
        What::Missed(seat) => {
            let colour = colour(seat.rival());
            effects.burst(spot, colour, 50, 150.0);
            effects.flash(
                Rect::from_center_size(ORIGIN, FIELD.size()),
                colour.with_alpha(0.05),
            );
            effects.shake(6.0);
        }
        What::Served | What::Bent | What::Scored(_) | What::Arrived => {}
    }
}
