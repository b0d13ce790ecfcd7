//! A fourth game: two wrestlers, each trying to push the other out of the ring as both swell.
//!
//! `cargo run --example sumo` opens the arcade with it, and every command works as well:
//! `cargo run --example sumo -- tournament sumo --seat rookie --seat master`.

use bevy::{math::FloatOrd, prelude::*};
use serde::{Deserialize, Serialize};
use sim::{
    Action, AddGame, Best, BotDice, Dice, Error, GameInfo, Happened, InMatch, Incident, Inputs,
    Intent, Log, Mode, NewMatch, Outcome, Phase, Player, Rules, RulesFile, Score, Seat, Seats,
    Setting, Setup, Ticks, check_ranges,
};
use stage::{AddView, Canvas, Drawing, Effects, Label, Mood, StagePlugin, View, theme};
use {arkanoid::ArkanoidPlugin, pong::PongPlugin, tetris::TetrisPlugin};

fn main() -> std::process::ExitCode {
    arcade::run((PongPlugin, ArkanoidPlugin, TetrisPlugin, sumo))
}

fn sumo(app: &mut App) {
    app.add_game::<Sumo>(SUMO)
        .state::<Wrestler>("sumo.wrestler")
        .incidents::<PushedOut>()
        .systems(Phase::Decide, (read_keys, steer_bots))
        .systems(Phase::Move, (move_wrestlers, collide).chain())
        .systems(Phase::Judge, judge);
    // A tournament has no window, and so no stage.
    if app.is_plugin_added::<StagePlugin>() {
        app.add_view::<Sumo, SumoView>()
            .add_systems(Update, (draw, shake).in_set(Drawing::Views));
    }
}

const SUMO: GameInfo = GameInfo {
    name: "sumo",
    title: "Sumo",
    accent: theme::GOOD,
    modes: &[Mode::new("versus", "Push your rival out.", &[2]).best_by(Best::Time)],
    actions: &[Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN],
    settings: &[
        Setting::flag("goal", "N", "The bouts that win").span("First to", 1..=9, 1, 3),
        Setting::rules::<Tuning>("A file of the wrestlers' numbers"),
    ],
    bots: &[
        ("rookie", "# Charges blindly.\neffort = 0.5\nbrakes = 0.0"),
        ("master", "# Brakes in time.\neffort = 1.0\nbrakes = 0.2"),
    ],
    how_to_play: "Push the other wrestler over the edge of the ring, and keep clear of it yourself.",
    ..GameInfo::EMPTY
};

// In the canvas's units, and in seconds.
const RING_RADIUS: f32 = 300.0;
const TICK: f32 = Ticks(1).seconds();

/// The numbers that `--rules FILE` can change.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tuning {
    thrust: f32,
    swelling: f32,
    stiffness: f32,
}

impl RulesFile for Tuning {
    const BUILT_IN: &[(&str, &str, &str)] = &[(
        "usual",
        "Usual",
        "thrust = 500\nswelling = 8\nstiffness = 400",
    )];
    const FOLDER: &str = "rules/sumo";

    fn check(&self) -> Result<(), String> {
        check_ranges([
            ("thrust", self.thrust, 0.0..=5000.0),
            ("swelling", self.swelling, 1.0..=100.0),
            ("stiffness", self.stiffness, 0.0..=5000.0),
        ])
    }
}

/// The rules of one match.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Sumo {
    /// The bouts that win it.
    goal: u64,
    tuning: Tuning,
}

impl Rules for Sumo {
    type Intent = Push;
    type Profile = Profile;

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        Ok(Self {
            goal: setup.options.number("goal", 1..=99)?.unwrap_or(3),
            tuning: Tuning::from_setup(setup)?,
        })
    }

    fn begin(&self, new: &mut NewMatch) {
        for seat in new.seats() {
            let wrestler = Wrestler::new(seat, &mut new.dice);
            new.seat(seat).insert(wrestler);
        }
    }

    fn check_match(&self, _: &World, _: Entity) -> Result<(), String> {
        self.tuning.check()
    }
}

/// On each seat. Being registered, it is saved, rewound and hashed.
#[derive(Component, Clone, Serialize, Deserialize)]
#[require(Log<PushedOut>)]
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

/// What can happen to a wrestler. Views hear of it, and replays mark it.
#[derive(Clone, Copy)]
struct PushedOut;

impl Incident for PushedOut {
    type Place = Seat;

    fn highlight(&self, loser: Seat) -> Option<(Seat, &'static str)> {
        Some((loser.rival(), "bout"))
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
    for (profile, &seat, &InMatch(match_id), mut dice, mut push) in bots {
        if let Ok(seats) = matches.get(match_id)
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

fn move_wrestlers(wrestlers: Query<(&Push, &mut Wrestler, &InMatch)>, matches: Query<&Sumo>) {
    for (push, mut wrestler, &InMatch(match_id)) in wrestlers {
        let Ok(Sumo { tuning, .. }) = matches.get(match_id) else {
            continue;
        };
        let thrust = push.0.as_vec2().normalize_or_zero() * tuning.thrust;
        let velocity = wrestler.velocity.lerp(thrust, TICK);
        wrestler.velocity = velocity;
        wrestler.at += velocity * TICK;
        wrestler.radius += tuning.swelling * TICK;
    }
}

/// Bellies are springs: the further two overlap, the harder they shove each other apart.
fn collide(matches: Query<(&Sumo, &Seats)>, mut wrestlers: Query<&mut Wrestler>) {
    for (Sumo { tuning, .. }, seats) in matches {
        if let Ok([mut a, mut b]) = wrestlers.get_many_mut([seats[0], seats[1]]) {
            let overlap = (a.radius + b.radius - a.at.distance(b.at)).max(0.0);
            let shove = (b.at - a.at).normalize_or_zero() * overlap * tuning.stiffness * TICK;
            a.velocity -= shove;
            b.velocity += shove;
        }
    }
}

/// When the outer wrestler touches the edge, the inner one scores and both start again.
fn judge(
    matches: Query<(Entity, &Sumo, &Seats, &mut Dice)>,
    mut wrestlers: Query<(&Seat, &mut Wrestler, &mut Score, &mut Log<PushedOut>)>,
    mut commands: Commands,
) {
    for (match_id, &Sumo { goal, .. }, seats, mut dice) in matches {
        let Ok(mut both) = wrestlers.get_many_mut([seats[0], seats[1]]) else {
            continue;
        };
        both.sort_by_key(|(_, wrestler, ..)| FloatOrd(wrestler.at.length()));
        let [
            (&winner, mut inner, mut score, _),
            (&loser, mut outer, _, mut log),
        ] = both;
        if outer.at.length() + outer.radius > RING_RADIUS {
            *inner = Wrestler::new(winner, &mut dice);
            *outer = Wrestler::new(loser, &mut dice);
            log.push(PushedOut);
            score.0 = score.saturating_add(1);
            if score.0 >= goal {
                let outcome = Outcome::finished(Some(winner));
                commands.entity(match_id).insert(outcome);
            }
        }
    }
}

#[derive(Component, Default)]
struct SumoView;

fn draw(
    views: Query<(&View, &mut Canvas), With<SumoView>>,
    wrestlers: Query<(&Wrestler, &Seat, &Player, &Score)>,
    matches: Query<&Seats>,
) {
    for (view, mut canvas) in views {
        canvas.size = Vec2::splat(2.0 * RING_RADIUS + 100.0);
        canvas.circle(Vec2::ZERO, RING_RADIUS, theme::PANEL);
        canvas.ring(Vec2::ZERO, RING_RADIUS, 4.0, theme::GOLD);
        let Ok(seats) = matches.get(view.game) else {
            continue;
        };
        for (wrestler, seat, player, score) in wrestlers.iter_many(seats.iter()) {
            let (side, colour) = [(-1.0, SUMO.accent), (1.0, theme::RIVAL)][seat.index()];
            let Wrestler { at, radius, .. } = *wrestler;
            canvas.circle(at, radius, colour);
            canvas.face(player, at, radius * 0.6, at + wrestler.velocity, Mood::Calm);
            let corner = Vec2::new(side, 1.0) * RING_RADIUS;
            canvas.label(Label::display(score.to_string(), corner, 48.0).colour(colour));
        }
    }
}

fn shake(
    mut happened: MessageReader<Happened<PushedOut>>,
    mut views: Query<(&View, &mut Effects)>,
) {
    for bout in happened.read() {
        for (view, mut effects) in &mut views {
            if view.game == bout.match_id {
                effects.shake(6.0);
            }
        }
    }
}

#[test]
fn sumo_saves_replays_and_shares_a_world() {
    let setup = "sumo --seat rookie --seat master";
    sim::check::all(&sim::Games::new(sumo), setup, Ticks(6000));
}
