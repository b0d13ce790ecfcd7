//! A fourth game: two discs, each trying to push the other out of a shrinking ring.
//!
//! `cargo run --example sumo` opens the arcade with it, and every command works as well:
//! `cargo run --example sumo -- tournament sumo --seat rookie --seat master`.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{
    Action, AddGame, Best, BotDice, Dice, Elapsed, Error, GameInfo, Highlight, InMatch, Inputs,
    Intent, Mode, NewMatch, Outcome, Phase, Player, Rules, Score, Seat, Seats, Setting, Setup,
    TICKS_PER_SECOND, Ticks,
};
use stage::{AddView, Canvas, Drawing, Label, Mood, StagePlugin, View, theme};

fn main() -> std::process::ExitCode {
    arcade::run((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
        sumo,
    ))
}

fn sumo(app: &mut App) {
    app.add_game::<Sumo>(SUMO)
        .state::<Wrestler>("sumo.wrestler")
        .state::<Bout>("sumo.bout")
        .systems(Phase::Decide, (read_keys, steer_bots))
        .systems(Phase::Move, (move_wrestlers, collide).chain())
        .systems(Phase::Judge, judge);
    if app.is_plugin_added::<StagePlugin>() {
        app.add_view::<Sumo, SumoView>()
            .add_systems(Update, draw.in_set(Drawing::Views));
    }
}

const SUMO: GameInfo = GameInfo {
    name: "sumo",
    title: "Sumo",
    accent: theme::GOOD,
    modes: &[Mode {
        name: "versus",
        about: "Push your rival out of the ring.",
        seats: &[2],
        chart: "score",
        best: Best::Time,
    }],
    actions: {
        use {GamepadButton::*, KeyCode::*};
        &[
            Action {
                name: "left",
                label: "Push",
                alone: &[ArrowLeft],
                shared: [&[KeyA], &[ArrowLeft]],
                buttons: &[DPadLeft],
            },
            Action {
                name: "right",
                label: "Push",
                alone: &[ArrowRight],
                shared: [&[KeyD], &[ArrowRight]],
                buttons: &[DPadRight],
            },
            Action {
                name: "down",
                label: "Push",
                alone: &[ArrowDown],
                shared: [&[KeyS], &[ArrowDown]],
                buttons: &[DPadDown],
            },
            Action {
                name: "up",
                label: "Push",
                alone: &[ArrowUp],
                shared: [&[KeyW], &[ArrowUp]],
                buttons: &[DPadUp],
            },
        ]
    },
    settings: &[Setting::flag("goal", "N", "The bouts that win").row(
        "First to",
        "3",
        &[("1", "1"), ("3", "3"), ("5", "5")],
    )],
    bots: &[
        (
            "rookie",
            "# Charges, when it remembers to.\neffort = 0.5\nbrakes = 0.0",
        ),
        (
            "master",
            "# Charges, and brakes in time.\neffort = 1.0\nbrakes = 0.2",
        ),
    ],
    how_to_play: "Push the other disc out of the ring, and stay in it yourself.",
    ..GameInfo::EMPTY
};

/// Lengths are in the canvas's units, and speeds in units a second.
const RING: f32 = 300.0;
const SHRINK_SPEED: f32 = 12.0;
const BODY: f32 = 36.0;
const THRUST: f32 = 500.0;
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

#[derive(Component, Clone, Serialize, Deserialize)]
struct Sumo {
    goal: u64,
}

/// On the match: when this bout began.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Bout(Ticks);

impl Bout {
    fn ring(&self, now: &Elapsed) -> f32 {
        RING - SHRINK_SPEED * (now.0 - self.0).seconds()
    }
}

/// On each seat.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Wrestler {
    at: Vec2,
    velocity: Vec2,
}

impl Wrestler {
    fn new(seat: Seat, dice: &mut Dice) -> Self {
        Self {
            at: Vec2::new(f32::from(seat.0) * 300.0 - 150.0, dice.between(-80.0, 80.0)),
            velocity: Vec2::ZERO,
        }
    }
}

/// All that a person, a bot or a replay can say: which way to push.
#[derive(Component, Default)]
struct Push(IVec2);

impl Intent for Push {
    fn write(&self, numbers: &mut Vec<i32>) {
        numbers.extend(self.0.to_array());
    }

    fn read(numbers: &[i32]) -> Option<Self> {
        Some(Self(IVec2::from_array(numbers.try_into().ok()?)))
    }
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Profile {
    /// The share of ticks in which it pushes.
    effort: f32,
    /// How many seconds ahead it allows for its own speed.
    brakes: f32,
}

impl Rules for Sumo {
    type Intent = Push;
    type Profile = Profile;

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        Ok(Self {
            goal: setup.options.number("goal", 1..=99)?.unwrap_or(3),
        })
    }

    fn begin(&self, new: &mut NewMatch) {
        new.game().insert(Bout(Ticks(0)));
        for seat in new.seats() {
            let wrestler = Wrestler::new(seat, &mut new.dice);
            new.seat(seat).insert(wrestler);
        }
    }
}

fn read_keys(seats: Query<(&Inputs, &mut Push)>) {
    for (inputs, mut push) in seats {
        let axis = |back, forth| i32::from(inputs.is_down(forth)) - i32::from(inputs.is_down(back));
        push.0 = IVec2::new(axis("left", "right"), axis("down", "up"));
    }
}

fn steer_bots(
    bots: Query<
        (
            &Profile,
            &Seat,
            &InMatch,
            &Wrestler,
            &mut BotDice,
            &mut Push,
        ),
        Without<Inputs>,
    >,
    matches: Query<&Seats>,
    wrestlers: Query<&Wrestler>,
) {
    for (profile, seat, game, own, mut dice, mut push) in bots {
        let rival = matches
            .get(game.0)
            .and_then(|seats| wrestlers.get(seats[seat.rival().index()]));
        if let Ok(rival) = rival
            && dice.chance(profile.effort)
        {
            // It aims at the rival's inner side, so as to push outward.
            let way = rival.at * 0.7 - own.at - own.velocity * profile.brakes;
            push.0 = (way.normalize_or_zero() * 1.3).round().as_ivec2();
        }
    }
}

fn move_wrestlers(wrestlers: Query<(&Push, &mut Wrestler)>) {
    for (push, mut wrestler) in wrestlers {
        let velocity =
            wrestler.velocity * (1.0 - TICK) + push.0.as_vec2().normalize_or_zero() * THRUST * TICK;
        *wrestler = Wrestler {
            at: wrestler.at + velocity * TICK,
            velocity,
        };
    }
}

fn collide(matches: Query<&Seats, With<Sumo>>, mut wrestlers: Query<&mut Wrestler>) {
    for seats in matches {
        let Ok([mut a, mut b]) = wrestlers.get_many_mut([seats[0], seats[1]]) else {
            continue;
        };
        let normal = (b.at - a.at).normalize_or_zero();
        let closing = (a.velocity - b.velocity).dot(normal);
        if a.at.distance(b.at) < 2.0 * BODY && closing > 0.0 {
            a.velocity -= normal * closing;
            b.velocity += normal * closing;
        }
    }
}

fn judge(
    matches: Query<(Entity, &Sumo, &Seats, &Elapsed, &mut Bout, &mut Dice)>,
    mut wrestlers: Query<(&Seat, &mut Wrestler, &mut Score)>,
    mut highlights: MessageWriter<Highlight>,
    mut commands: Commands,
) {
    for (game, rules, seats, now, mut bout, mut dice) in matches {
        let Ok(mut both) = wrestlers.get_many_mut([seats[0], seats[1]]) else {
            continue;
        };
        both.sort_by(|a, b| a.1.at.length().total_cmp(&b.1.at.length()));
        let [(winner, _, score), (_, outer, _)] = &mut both;
        if outer.at.length() > bout.ring(now) {
            score.0 = score.saturating_add(1);
            highlights.write(Highlight {
                game,
                seat: **winner,
                what: "bout",
            });
            if score.0 >= rules.goal {
                commands
                    .entity(game)
                    .insert(Outcome::finished(Some(**winner)));
            }
            bout.0 = now.0;
            both.iter_mut()
                .for_each(|(seat, wrestler, _)| **wrestler = Wrestler::new(**seat, &mut dice));
        }
    }
}

#[derive(Component, Default)]
struct SumoView;

fn draw(
    views: Query<(&View, &mut Canvas), With<SumoView>>,
    matches: Query<(&Seats, &Bout, &Elapsed)>,
    wrestlers: Query<(&Wrestler, &Player, &Score)>,
) {
    for (view, mut canvas) in views {
        let Ok((seats, bout, now)) = matches.get(view.game) else {
            continue;
        };
        canvas.size = Vec2::splat(2.0 * RING + 100.0);
        canvas.circle(Vec2::ZERO, bout.ring(now), theme::PANEL);
        canvas.ring(Vec2::ZERO, bout.ring(now), 4.0, theme::GOLD);
        for ((wrestler, player, score), (side, colour)) in wrestlers
            .iter_many(seats.iter())
            .zip([(-1.0, SUMO.accent), (1.0, theme::RIVAL)])
        {
            canvas.circle(wrestler.at, BODY, colour);
            canvas.face(
                player,
                wrestler.at,
                BODY * 0.6,
                wrestler.at + wrestler.velocity,
                Mood::Calm,
            );
            canvas.label(
                Label::display(score.to_string(), Vec2::new(side * RING, RING), 48.0)
                    .colour(colour),
            );
        }
    }
}

#[test]
fn sumo_saves_replays_and_shares_a_world() {
    sim::check::all(
        &sim::Games::new(sumo),
        "sumo --seat rookie --seat master",
        Ticks(6000),
    );
}
