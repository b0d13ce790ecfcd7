//! The words round a court: who plays, how they stand, their effects, and the banners.

use bevy::prelude::*;
use physics::{Ball, Facing, Paddle, Position};
use sim::{Elapsed, Inputs, Look, Outcome, Player, PlayerKind, Score, Seat, Ticks, TimeToBeat};
use stage::theme::{BAD, DIM, GOLD, GOOD, LINE, TEXT, clock_text, number_text};
use stage::{Align, Canvas, Label, Mood, View};

use super::bricks::capsule_colour;
use super::look::{ArkanoidView, FIELD, accent};
use super::worlds::Scenery;
use crate::rules::{
    Arkanoid, Boosts, Court, Lap, Lineup, Mode, OnCourt, SeatProgress, Stage, Wall,
};

/// The height of the header, and the depth of the footer.
const MARGIN_Y: f32 = FIELD.max.y + 26.0;

pub(super) fn draw_panels(
    mut views: Query<(&View, &mut Canvas), With<ArkanoidView>>,
    matches: Query<(&Arkanoid, Lineup, &Elapsed, Option<&Outcome>)>,
    seats: Query<(
        &Seat,
        &OnCourt,
        (&Player, Option<&Look>),
        &Score,
        &SeatProgress,
        &Boosts,
        &Paddle,
        &Lap,
    )>,
    courts: Query<(&Court, &Wall)>,
    balls: Query<(&Position, &OnCourt), With<Ball>>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((rules, lineup, &Elapsed(now), outcome)) = matches.get(view.game) else {
            continue;
        };
        for (&seat, &on, (player, look), score, progress, boosts, paddle, lap) in
            seats.iter_many(lineup.seats())
        {
            let Ok((court, wall)) = courts.get(lineup.court(on)) else {
                continue;
            };
            let ball = balls
                .iter_many(lineup.balls())
                .find(|(_, ball_on)| **ball_on == on)
                .map_or(Vec2::ZERO, |(at, _)| at.0);
            let mood = match (outcome, court.stage) {
                (Some(outcome), _) => Mood::of(outcome.winner == Some(seat)),
                (None, Stage::Lost(_)) => Mood::Sad,
                (None, Stage::Cleared(_)) if rules.mode != Mode::Duel => Mood::Glad,
                _ => Mood::Calm,
            };
            let y = if rules.mode == Mode::Duel && paddle.facing == Facing::Up {
                -MARGIN_Y
            } else {
                MARGIN_Y
            };
            canvas.in_pane(on.index(), |canvas| {
                let face = Vec2::new(FIELD.min.x + 16.0, y - 2.0);
                canvas.face_with((player, look), face, 16.0, ball, mood);
                write_header(canvas, player, score, y, accent(seat));
                draw_standing(canvas, rules, progress, Vec2::Y * y, accent(seat));
                draw_effects(canvas, rules, wall, boosts, paddle);
                match rules.mode {
                    Mode::Campaign => write_lap(canvas, rules, court, (lap, now)),
                    Mode::Race => canvas.label(level_label(rules, court).at_most(FIELD.width())),
                    Mode::Duel => {}
                }
            });
        }
    }
}

fn write_header(canvas: &mut Canvas, player: &Player, score: &Score, y: f32, colour: Color) {
    let has_face = player.kind != PlayerKind::Human;
    let indent = if has_face { 44.0 } else { 0.0 };
    let [left, right] = [FIELD.min.x + indent, FIELD.max.x].map(|x| Vec2::new(x, y));
    let name = Label::display(player.title().to_uppercase(), left, 16.0).at_most(200.0 - indent);
    canvas.label(name.colour(colour).align(Align::Left));
    canvas.label(Label::display(number_text(score.0), right, 16.0).align(Align::Right));
}

fn level_label(rules: &Arkanoid, court: &Court) -> Label {
    let number = rules.levels.number(court.round).saturating_add(1);
    let mut words = format!("Level {number}  {}", court.title);
    if !court.author.is_empty() {
        words += &format!(", by {}", court.author);
    }
    Label::text(words, Vec2::Y * -MARGIN_Y, 18.0).colour(DIM)
}

/// The level on the left, and on the right its clock and any time to beat.
fn write_lap(canvas: &mut Canvas, rules: &Arkanoid, court: &Court, (lap, now): (&Lap, Ticks)) {
    let scenery = Scenery::after(&rules.levels, court.round);
    let took = lap
        .took
        .filter(|_| matches!(court.stage, Stage::Cleared(_)));
    let time = took.unwrap_or(lap.so_far(now));
    let (mut words, mut colour, mut room) =
        (clock_text(time.seconds()), TEXT, FIELD.width() - 60.0);
    if let Some(TimeToBeat { bot, ticks, .. }) = scenery.to_beat() {
        words += &format!(
            "  ·  {} {}",
            sim::capitalised(bot),
            clock_text(ticks.seconds())
        );
        (colour, room) = (if time < *ticks { GOOD } else { DIM }, FIELD.width() / 2.0);
    }
    let clock = Label::text(words, Vec2::new(FIELD.max.x, -MARGIN_Y), 18.0);
    canvas.label(clock.colour(colour).align(Align::Right));
    canvas.within(Vec2::X * FIELD.min.x, 1.0, |canvas| {
        canvas.label(level_label(rules, court).at_most(room).align(Align::Left))
    });
    let is_fresh = court.stage == Stage::Playing && time == Ticks(0);
    if let Some((name, idea, colour)) = scenery.welcome().filter(|_| is_fresh) {
        canvas.label(Label::display(name.to_uppercase(), Vec2::Y * -20.0, 24.0).colour(colour));
        canvas.label(Label::text(idea, Vec2::Y * -58.0, 18.0));
    }
}

/// The lives of a campaign, or the levels won and still to win.
fn draw_standing(
    canvas: &mut Canvas,
    rules: &Arkanoid,
    progress: &SeatProgress,
    at: Vec2,
    colour: Color,
) {
    let (lit, count) = match (rules.mode, rules.goal) {
        (Mode::Campaign, _) => (progress.lives.into(), progress.lives.into()),
        (_, goal) => (progress.levels_cleared, goal.unwrap_or(0)),
    };
    if count > 10 {
        return canvas.label(Label::display(format!("{lit}/{count}"), at, 14.0).colour(colour));
    }
    for index in 0..count {
        let centre = at + Vec2::X * 16.0 * (index as f32 - (count - 1) as f32 / 2.0);
        canvas.circle(centre, 6.0, if index < lit { colour } else { LINE });
    }
}

/// Each active effect, with a bar of its time left, behind the paddle.
fn draw_effects(
    canvas: &mut Canvas,
    rules: &Arkanoid,
    wall: &Wall,
    boosts: &Boosts,
    paddle: &Paddle,
) {
    let y = -paddle.facing.sign() * (FIELD.max.y - 12.0);
    let width = (FIELD.width() / boosts.active().len() as f32).min(135.0);
    for (index, &(bonus, left)) in boosts.active().iter().enumerate() {
        let (x, colour) = (
            FIELD.min.x + 6.0 + width * index as f32,
            capsule_colour(bonus),
        );
        let share = (left.seconds()
            / rules
                .tuning
                .capsules
                .lasts(bonus, wall.dialect)
                .unwrap_or(left)
                .seconds())
        .min(1.0);
        let words = format!("{} {}", bonus.title(), left.seconds().ceil());
        canvas.picture(&bonus.picture(), Vec2::new(x + 12.0, y), 7.5);
        let label = Label::text(words, Vec2::new(x + 28.0, y + 2.0), 15.0);
        canvas.label(
            label
                .at_most(width - 30.0)
                .colour(colour)
                .align(Align::Left),
        );
        let start = Vec2::new(x + 28.0, y - 8.0);
        canvas.line(
            start,
            start + Vec2::X * (width - 36.0).max(0.0) * share,
            2.0,
            colour,
        );
    }
}

pub(super) fn draw_banners(
    mut views: Query<(&View, &mut Canvas), With<ArkanoidView>>,
    matches: Query<(&Arkanoid, Lineup, Option<&Outcome>)>,
    courts: Query<(&OnCourt, &Court)>,
    people: Query<(), With<Inputs>>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((rules, lineup, outcome)) = matches.get(view.game) else {
            continue;
        };
        for (&on, court) in courts.iter_many(lineup.courts()) {
            let is_persons = people.iter_many(lineup.seats_on(on)).count() > 0;
            let won = outcome.map(|outcome| outcome.winner == Some(Seat(on.0)));
            canvas.in_pane(on.index(), |canvas| {
                if let Some((words, colour)) = banner(rules.mode, court.stage, won, is_persons) {
                    let max = FIELD.max.with_y(160.0);
                    canvas.banner(&words, Rect { max, ..FIELD }, colour);
                } else if is_persons && !court.launched && court.stage == Stage::Playing {
                    let hint = Label::text("Launch when ready", Vec2::Y * -170.0, 20.0);
                    canvas.label(hint);
                }
            });
        }
    }
}

/// What stands across a court. `won` is known once the match is over.
fn banner(
    mode: Mode,
    stage: Stage,
    won: Option<bool>,
    is_persons: bool,
) -> Option<(String, Color)> {
    let count = |left: Ticks| left.seconds().ceil();
    Some(match (won, stage, mode) {
        (Some(_), _, Mode::Duel) => ("GAME OVER".into(), TEXT),
        (Some(true), ..) if is_persons => ("YOU WIN".into(), GOLD),
        (Some(true), ..) => ("WINNER".into(), GOLD),
        (Some(false), ..) => ("GAME OVER".into(), BAD),
        (_, Stage::Countdown(left), _) if left.0 > 1 => (count(left).to_string(), GOLD),
        (_, Stage::Cleared(_), Mode::Duel) => ("BREACH".into(), GOOD),
        (_, Stage::Cleared(_), _) => ("CLEARED".into(), GOOD),
        (_, Stage::Lost(left), Mode::Race) => (format!("BALL IN {}", count(left)), BAD),
        _ => return None,
    })
}
