//! Shards, shaking, sounds and music.

use bevy::prelude::*;
use sim::{Happened, Outcome};
use stage::theme::{BAD, GOLD, GOOD, TEXT};
use stage::{Canvas, Effects, Label, Sound, View, Wave};

use super::bricks::{brick_colour, capsule_colour};
use super::foes::ENEMY;
use super::look::{ArkanoidView, FIELD};
use super::worlds::Scenery;
use crate::levels::Temper;
use crate::rules::{Arkanoid, Court, Incident, Lineup, Wall, What};

const RECOIL_SECONDS: f32 = 0.18;
const FLINCH_SECONDS: f32 = 0.5;
/// The semitones by which a run of bricks can raise the pitch.
const LONGEST_RUN: u8 = 19;

pub(super) fn react(
    time: Res<Time<Real>>,
    mut happened: MessageReader<Happened<Incident>>,
    mut views: Query<(&View, &Canvas, &mut ArkanoidView, &mut Effects)>,
    matches: Query<(&Arkanoid, Lineup, Has<Outcome>)>,
    courts: Query<(&Court, &Wall)>,
) {
    let happened: Vec<_> = happened.read().collect();
    for (view, canvas, mut memory, mut effects) in &mut views {
        let Ok((rules, lineup, over)) = matches.get(view.game) else {
            continue;
        };
        let ball = &rules.tuning.ball;
        let pace = courts
            .iter_many(lineup.courts())
            .map(|(court, _)| court.pace)
            .fold(0.0, f32::max);
        let scenery = |court: &Court| Scenery::after(&rules.levels, court.round);
        if let (Ok((first, _)), false) = (courts.get(lineup.courts()[0]), over) {
            effects.music(
                &scenery(first).tune(),
                f32::inverse_lerp(ball.first_pace, ball.top_pace, pace).clamp(0.0, 1.0),
            );
        }
        memory.recoil = memory
            .recoil
            .map(|recoil| (recoil - time.delta_secs() / RECOIL_SECONDS).max(0.0));
        memory.flinch =
            (memory.flinch).map(|it| (it - time.delta_secs() / FLINCH_SECONDS).max(0.0));
        for &&Happened {
            place: court,
            incident: Incident { at, what, .. },
            ..
        } in happened
            .iter()
            .filter(|happened| happened.match_id == view.game)
        {
            let run = &mut memory.runs[court.index()];
            if let Some(sound) = sound_of(what) {
                effects.play(
                    &sound,
                    if what.is_damage() {
                        f32::from(*run)
                    } else {
                        0.0
                    },
                );
            }
            *run = (*run + u8::from(what.is_damage())).min(LONGEST_RUN);
            if let What::Returned(seat) | What::Caught(seat, _) = what {
                *run = 0;
                memory.recoil[seat.index()] = f32::from(!effects.is_calm());
            }
            if what == What::BossHit {
                memory.flinch[court.index()] = f32::from(!effects.is_calm());
            }
            if let Ok((played, wall)) = courts.get(lineup.court(court)) {
                show(
                    &mut effects,
                    (wall, scenery(played)),
                    canvas.pane(court.index()),
                    at,
                    what,
                );
            }
        }
    }
}

fn sound_of(what: What) -> Option<Sound> {
    use Wave::*;
    Some(match what {
        What::Bounced => Sound::new(Triangle, &[55], 0.04, 0.4),
        What::Resisted(_) => Sound::new(Sine, &[91], 0.09, 0.35),
        What::Cracked(..) => Sound::new(Triangle, &[76], 0.05, 0.5),
        What::Broke(..) => Sound::new(Square, &[69], 0.06, 0.45),
        What::Exploded(_) => Sound::new(Noise, &[45], 0.3, 0.7).sliding(-14.0),
        What::Grew(_) => Sound::new(Sine, &[52], 0.15, 0.4).sliding(9.0),
        What::Returned(_) => Sound::new(Square, &[57], 0.07, 0.5),
        What::Caught(..) => Sound::new(Sine, &[62], 0.1, 0.6).sliding(-7.0),
        What::Launched => Sound::new(Triangle, &[62], 0.1, 0.5).sliding(12.0),
        What::Out(_) => Sound::new(Triangle, &[50], 0.2, 0.5).sliding(-12.0),
        What::EnemyPopped => Sound::new(Noise, &[74], 0.1, 0.5),
        What::BossHit => Sound::new(Square, &[40], 0.18, 0.7).sliding(-5.0),
        What::BossFired => Sound::new(Noise, &[57], 0.25, 0.4).sliding(7.0),
        What::Burned => Sound::new(Noise, &[40], 0.5, 0.8),
        What::LaserFired => Sound::new(Square, &[88], 0.08, 0.25).sliding(-17.0),
        What::Gained(_, bonus) if bonus.temper() == Temper::Bad => {
            Sound::new(Square, &[58, 52], 0.09, 0.5)
        }
        What::Gained(..) => Sound::new(Triangle, &[72, 76, 79, 84], 0.045, 0.6),
        What::Helped => Sound::new(Sine, &[84, 79], 0.08, 0.5),
        What::Lost(..) => Sound::new(Square, &[55, 50, 43], 0.15, 0.6),
        What::Cleared(..) => Sound::new(Square, &[67, 71, 74, 79, 0, 79], 0.09, 0.6),
        What::Arrived | What::Exited | What::Touched(..) => return None,
    })
}

fn show(
    effects: &mut Effects,
    (wall, scenery): (&Wall, Scenery),
    origin: Vec2,
    at: Vec2,
    what: What,
) {
    let brick = |cell| {
        Rect::from_center_size(
            origin + wall.grid().rect(cell).center(),
            wall.grid().cell_size,
        )
    };
    let spot = Rect::from_center_size(origin + at, Vec2::splat(8.0));
    let field = Rect::from_center_size(origin, FIELD.size());
    let words = |words: &str| {
        Label::display(
            words.to_uppercase(),
            origin + at.clamp(FIELD.min + 80.0, FIELD.max - 80.0),
            14.0,
        )
    };
    match what {
        What::Resisted(_) | What::Cracked(..) => effects.burst(spot, TEXT, 4, 22.0),
        What::Broke(cell, kind) => {
            effects.burst(brick(cell), brick_colour(kind, cell.row, scenery), 9, 50.0)
        }
        What::Exploded(cell) => {
            effects.burst(brick(cell), GOLD, 14, 90.0);
            effects.shake(4.0);
        }
        What::EnemyPopped => {
            effects.burst(spot, ENEMY, 16, 60.0);
            effects.pop_up(words("+100").colour(ENEMY));
        }
        What::BossHit => {
            effects.burst(spot, BAD, 24, 90.0);
            effects.pop_up(words("+1000").colour(GOLD));
            effects.shake(5.0);
        }
        What::Gained(_, bonus) => {
            effects.pop_up(words(bonus.title()).colour(capsule_colour(bonus)))
        }
        What::Helped => {
            effects.burst(spot, GOOD, 20, 70.0);
            effects.pop_up(words("help").colour(GOOD));
        }
        What::Lost(..) => {
            effects.flash(field, BAD.with_alpha(0.06));
            effects.shake(7.0);
        }
        What::Cleared(..) => effects.burst(field.inflate(-100.0), GOLD, 70, 110.0),
        _ => {}
    }
}
