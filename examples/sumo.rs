//! A fourth game: two wrestlers, each trying to push the other out of the ring as both swell.
//!
//! `cargo run --example sumo` opens the arcade with it, and every command works as well:
//! `cargo run --example sumo -- tournament sumo --seat rookie --seat master`.

use bevy::{math::FloatOrd, prelude::*};
use serde::{Deserialize, Serialize};
use sim::{
    Action, AddGame, Best, BotDice, Dice, Error, GameInfo, InMatch, Inputs, Intent, Mode, NewMatch,
    Outcome, Phase, Player, Rules, Score, Seat, Seats, Setting, Setup, Ticks,
};
use stage::{AddView, Canvas, Drawing, Label, Mood, StagePlugin, View, theme};
use {arkanoid::ArkanoidPlugin, pong::PongPlugin, tetris::TetrisPlugin};

fn main() -> std::process::ExitCode {
    arcade::run((PongPlugin, ArkanoidPlugin, TetrisPlugin, sumo))
}

fn sumo(app: &mut App) {
    app.add_game::<Sumo>(SUMO)
        .state::<Wrestler>("sumo.wrestler")
        .systems(Phase::Decide, (read_keys, steer_bots))
        .systems(Phase::Move, (move_wrestlers, collide).chain())
        .systems(Phase::Judge, judge);
    // A tournament has no window, and so no stage.
    if app.is_plugin_added::<StagePlugin>() {
        app.add_view::<Sumo, SumoView>()
            .add_systems(Update, draw.in_set(Drawing::Views));
    }
}

const SUMO: GameInfo = GameInfo {
    name: "sumo",
    title: "Sumo",
    accent: theme::GOOD,
    modes: &[Mode::new("versus", "Push your rival out.", &[2]).best_by(Best::Time)],
    actions: &[Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN],
    settings: &[Setting::flag("goal", "N", "The bouts that win").span("First to", 1..=9, 1, 3)],
    bots: &[
        ("rookie", "# Charges blindly.\neffort = 0.5\nbrakes = 0.0"),
        ("master", "# Brakes in time.\neffort = 1.0\nbrakes = 0.2"),
    ],
    how_to_play: "Push the other wrestler over the edge of the ring, and keep clear of it yourself.",
    ..GameInfo::EMPTY
};

// In the canvas's units, and in seconds.
const RING_RADIUS: f32 = 300.0;
const THRUST: f32 = 500.0;
const SWELLING: f32 = 8.0;
const STIFFNESS: f32 = 400.0;
const TICK: f32 = Ticks(1).seconds();

/// The rules of one match: the bouts that win it.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Sumo(u64);

impl Rules for Sumo {
    type Intent = Push;
    type Profile = Profile;

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        Ok(Self(setup.options.number("goal", 1..=99)?.unwrap_or(3)))
    }

    fn begin(&self, new: &mut NewMatch) {
        for seat in new.seats() {
            let wrestler = Wrestler::new(seat, &mut new.dice);
            new.seat(seat).insert(wrestler);
        }
    }
}

/// On each seat. Being registered, it is saved, rewound and hashed.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Wrestler {
    at: Vec2,
    velocity: Vec2,
    radius: f32,
}

impl Wrestler {
    fn new(seat: Seat, dice: &mut Dice) -> Self {
        Self {
            at: Vec2::new([-150.0, 150.0][seat.index()], dice.between(-80.0, 80.0)),
            velocity: Vec2::ZERO,
            radius: 36.0,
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

/// On the seat of a bot.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Profile {
    /// The share of ticks in which it pushes.
    effort: f32,
    /// How many seconds ahead it allows for its own speed.
    brakes: f32,
}

fn read_keys(people: Query<(&Inputs, &mut Push)>) {
    for (inputs, mut push) in people {
        push.0 = IVec2::new(inputs.axis("left", "right"), inputs.axis("down", "up"));
    }
}

fn steer_bots(
    bots: Query<(&Profile, &Seat, &InMatch, &mut BotDice, &mut Push), Without<Inputs>>,
    matches: Query<&Seats>,
    wrestlers: Query<&Wrestler>,
) {
    for (profile, &seat, game, mut dice, mut push) in bots {
        if let Ok(seats) = matches.get(game.0)
            && let Ok(own) = wrestlers.get(seats[seat.index()])
            && let Ok(rival) = wrestlers.get(seats[seat.rival().index()])
            && dice.chance(profile.effort)
        {
            // It aims at the rival's inner side, so as to push outward, in one of eight directions.
            let way = rival.at * 0.7 - own.at - own.velocity * profile.brakes;
            push.0 = (way.normalize_or_zero() * 1.3).round().as_ivec2();
        }
    }
}

fn move_wrestlers(wrestlers: Query<(&Push, &mut Wrestler)>) {
    for (push, mut wrestler) in wrestlers {
        let thrust = push.0.as_vec2().normalize_or_zero() * THRUST;
        let velocity = wrestler.velocity.lerp(thrust, TICK);
        wrestler.velocity = velocity;
        wrestler.at += velocity * TICK;
        wrestler.radius += SWELLING * TICK;
    }
}

/// Bellies are springs: the further two overlap, the harder they shove each other apart.
fn collide(matches: Query<&Seats, With<Sumo>>, mut wrestlers: Query<&mut Wrestler>) {
    for seats in matches {
        if let Ok([mut a, mut b]) = wrestlers.get_many_mut([seats[0], seats[1]]) {
            let overlap = (a.radius + b.radius - a.at.distance(b.at)).max(0.0);
            let shove = (b.at - a.at).normalize_or_zero() * overlap * STIFFNESS * TICK;
            a.velocity -= shove;
            b.velocity += shove;
        }
    }
}

/// When the outer wrestler touches the edge, the inner one scores and both start again.
fn judge(
    matches: Query<(Entity, &Sumo, &Seats, &mut Dice)>,
    mut wrestlers: Query<(&Seat, &mut Wrestler, &mut Score)>,
    mut commands: Commands,
) {
    for (game, &Sumo(goal), seats, mut dice) in matches {
        let Ok(mut both) = wrestlers.get_many_mut([seats[0], seats[1]]) else {
            continue;
        };
        both.sort_by_key(|(_, wrestler, _)| FloatOrd(wrestler.at.length()));
        let [(&winner, mut inner, mut score), (&loser, mut outer, _)] = both;
        if outer.at.length() + outer.radius > RING_RADIUS {
            *inner = Wrestler::new(winner, &mut dice);
            *outer = Wrestler::new(loser, &mut dice);
            score.0 = score.saturating_add(1);
            if score.0 >= goal {
                let outcome = Outcome::finished(Some(winner));
                commands.entity(game).insert(outcome);
            }
        }
    }
}

#[derive(Component, Default)]
struct SumoView;

fn draw(
    views: Query<(&View, &mut Canvas), With<SumoView>>,
    wrestlers: Query<(&Wrestler, &Seat, &Player, &Score, &InMatch)>,
) {
    for (view, mut canvas) in views {
        canvas.size = Vec2::splat(2.0 * RING_RADIUS + 100.0);
        canvas.circle(Vec2::ZERO, RING_RADIUS, theme::PANEL);
        canvas.ring(Vec2::ZERO, RING_RADIUS, 4.0, theme::GOLD);
        let shown = wrestlers.iter().filter(|(.., game)| game.0 == view.game);
        for (wrestler, seat, player, score, _) in shown {
            let (side, colour) = [(-1.0, SUMO.accent), (1.0, theme::RIVAL)][seat.index()];
            let Wrestler { at, radius, .. } = *wrestler;
            canvas.circle(at, radius, colour);
            canvas.face(player, at, radius * 0.6, at + wrestler.velocity, Mood::Calm);
            let corner = Vec2::new(side, 1.0) * RING_RADIUS;
            canvas.label(Label::display(score.to_string(), corner, 48.0).colour(colour));
        }
    }
}

#[test]
fn sumo_saves_replays_and_shares_a_world() {
    let setup = "sumo --seat rookie --seat master";
    sim::check::all(&sim::Games::new(sumo), setup, Ticks(6000));
}
