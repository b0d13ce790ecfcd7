//! Sounds and music.

use bevy::prelude::*;
use sim::{Happened, Inputs, Outcome, Seat, Seats};
use stage::{Canvas, Effects, Sound, Tune, View, Wave};

use super::feel::TetrisView;
use super::layout::{danger, has_side};
use crate::rules::{Garbage, Matrix, WellIncident};

const SHIFT: Sound = Sound::new(Wave::Triangle, &[79], 0.02, 0.25);
const TURN: Sound = Sound::new(Wave::Triangle, &[74], 0.04, 0.35).sliding(4.0);
const HOLD: Sound = Sound::new(Wave::Sine, &[67, 62], 0.04, 0.5);
const DROP: Sound = Sound::new(Wave::Noise, &[52], 0.07, 0.4).sliding(-12.0);
const LOCK: Sound = Sound::new(Wave::Sine, &[48], 0.06, 0.6);
const CLEAR: Sound = Sound::new(Wave::Square, &[67, 72], 0.06, 0.5);
const BIG_CLEAR: Sound = Sound::new(Wave::Square, &[67, 72, 76, 79], 0.06, 0.6);
const PERFECT_CLEAR: Sound = Sound::new(Wave::Square, &[72, 76, 79, 84, 88, 91], 0.07, 0.6);
const SEND: Sound = Sound::new(Wave::Sine, &[60], 0.3, 0.4).sliding(19.0);
const RISE: Sound = Sound::new(Wave::Noise, &[36], 0.2, 0.7);
const TOP_OUT: Sound = Sound::new(Wave::Square, &[55, 51, 48, 43], 0.16, 0.6);
const TUNE: Tune = Tune {
    steps_per_minute: 250.0,
    lead: &[
        74, 0, 0, 77, 81, 0, 79, 77, 76, 0, 72, 0, 74, 0, 0, 0, 70, 0, 0, 74, 77, 0, 76, 74, 73, 0,
        69, 0, 76, 0, 0, 0, 74, 0, 0, 77, 81, 0, 84, 82, 81, 0, 77, 0, 79, 0, 0, 0, 77, 0, 74, 70,
        76, 0, 73, 69, 74, 0, 0, 0, 0, 0, 69, 72,
    ],
    bass: &[
        38, 0, 50, 0, 38, 0, 50, 0, 36, 0, 48, 0, 41, 0, 53, 0, 34, 0, 46, 0, 43, 0, 55, 0, 45, 0,
        57, 0, 45, 0, 49, 0,
    ],
};

pub(super) fn play_sounds(
    mut happened: MessageReader<Happened<WellIncident>>,
    mut views: Query<(&View, &Canvas, &mut Effects), With<TetrisView>>,
    matches: Query<(&Seats, Has<Outcome>)>,
    sides: Query<(&Seat, &Matrix, &Garbage, Has<Inputs>)>,
) {
    let happened: Vec<_> = happened.read().collect();
    for (view, canvas, mut effects) in &mut views {
        let Ok((seats, over)) = matches.get(view.game) else {
            continue;
        };
        // A person hears their own keys and their own danger, and not a bot's.
        let has_person = sides
            .iter_many(seats.iter())
            .any(|(.., is_person)| is_person);
        let heard = || {
            sides
                .iter_many(seats.iter())
                .filter(|&(&seat, .., is_person)| {
                    is_person || (!has_person && has_side(canvas, seat))
                })
        };
        if !over {
            effects.music(
                &TUNE,
                heard()
                    .map(|(_, matrix, garbage, _)| danger(matrix, garbage))
                    .fold(0.0, f32::max),
            );
        }
        for &&Happened {
            place: seat,
            incident,
            ..
        } in happened
            .iter()
            .filter(|it| it.match_id == view.game && has_side(canvas, it.place))
        {
            let (sound, semitones) = match incident {
                WellIncident::Sent(_) => (SEND, 0.0),
                WellIncident::ToppedOut => (TOP_OUT, 0.0),
                _ if !heard().any(|heard| *heard.0 == seat) => continue,
                WellIncident::Shifted | WellIncident::Turned | WellIncident::Held
                    if !has_person =>
                {
                    continue;
                }
                WellIncident::Shifted => (SHIFT, 0.0),
                WellIncident::Turned => (TURN, 0.0),
                WellIncident::Held => (HOLD, 0.0),
                WellIncident::Dropped(..) => (DROP, 0.0),
                WellIncident::Rose(_) => (RISE, 0.0),
                WellIncident::Locked { clear, .. } if clear.perfect => (PERFECT_CLEAR, 0.0),
                WellIncident::Locked { clear, .. } if clear.lines == 0 => (LOCK, 0.0),
                WellIncident::Locked { clear, .. } => (
                    if clear.is_difficult() {
                        BIG_CLEAR
                    } else {
                        CLEAR
                    },
                    clear.combo.min(12) as f32,
                ),
            };
            effects.play(&sound, semitones);
        }
    }
}
