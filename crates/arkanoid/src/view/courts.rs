//! Draws each court with its bricks, paddles, balls and capsules.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Previous};
use sim::{Clock, Outcome, Remark, Seat};
use stage::theme::{BAD, GOLD, GOOD, TEXT};
use stage::{Canvas, Effects, Label, View};

use super::look::{ArkanoidView, FIELD, accent};
use super::worlds::Scenery;
use super::{boss, bricks, foes};
use crate::levels::Bonus;
use crate::rules::{
    Arkanoid, Bolts, Boosts, CAPSULE_HALF_SIZE, Capsule, Court, Foes, Lineup, OnCourt, Wall,
    muzzles,
};

const ICE: Color = Color::srgb_u8(0x3c, 0xd3, 0xf0);
/// The room that one court takes, with its header and footer.
const COURT_SIZE: Vec2 = Vec2::new(616.0, 740.0);

pub(super) fn draw_courts(
    time: Res<Time<Real>>,
    mut views: Query<(&View, &ArkanoidView, &mut Canvas)>,
    matches: Query<(&Arkanoid, Lineup)>,
    courts: Query<(&OnCourt, &Court, &Wall, &Foes, &Bolts)>,
    seats: Query<&Boosts>,
    paddles: Query<&Position>,
) {
    for (view, memory, mut canvas) in &mut views {
        let Ok((rules, lineup)) = matches.get(view.game) else {
            continue;
        };
        canvas.divide(lineup.courts().len(), COURT_SIZE);
        for (&on, court, wall, foes, bolts) in courts.iter_many(lineup.courts()) {
            let (scenery, seconds) = (
                Scenery::after(&rules.levels, court.round),
                time.elapsed_secs_wrapped(),
            );
            let has = |bonus| {
                seats
                    .iter_many(lineup.seats_on(on))
                    .any(|boosts| boosts.has(bonus))
            };
            canvas.in_pane(on.index(), |canvas| {
                canvas.field(FIELD, accent(Seat(on.0)));
                canvas.backdrop(scenery.backdrop());
                for (cell, standing) in wall.bricks() {
                    bricks::draw_brick(canvas, wall.grid().rect(cell), standing, cell.row, scenery);
                }
                if has(Bonus::Darkness) {
                    canvas.rect(FIELD, 0.0, Color::BLACK.with_alpha(0.985));
                }
                if has(Bonus::Floor) {
                    canvas.line(FIELD.min, FIELD.min.with_x(FIELD.max.x), 5.0, GOOD);
                }
                if has(Bonus::Exit) {
                    let gate = Rect::new(FIELD.max.x - 2.0, -312.0, FIELD.max.x + 5.0, -264.0);
                    canvas.glow(gate, 2.0, 18.0, GOOD);
                    canvas.rect(gate, 2.0, GOOD);
                    canvas.label(
                        Label::text("EXIT", Vec2::new(FIELD.max.x - 24.0, -250.0), 16.0)
                            .colour(GOOD),
                    );
                }
                for bolt in bolts.iter() {
                    canvas.line(
                        bolt.at,
                        bolt.at - bolt.velocity.normalize_or_zero() * 14.0,
                        3.0,
                        BAD,
                    );
                }
                if let (Some(boss), Ok(paddle)) = (foes.boss, paddles.get(lineup.seats_on(on)[0])) {
                    let motion = (seconds, memory.flinch[on.index()]);
                    boss::draw_boss(canvas, boss, &rules.tuning, paddle.0, motion);
                }
                foes::draw_foes(canvas, foes, seconds);
            });
        }
    }
}

pub(super) fn draw_paddles(
    mut views: Query<(&View, &ArkanoidView, &mut Canvas)>,
    matches: Query<(Lineup, &Clock, Has<Outcome>)>,
    seats: Query<(&Seat, &OnCourt, &Paddle, &Position, &Previous, &Boosts)>,
) {
    for (view, memory, mut canvas) in &mut views {
        let Ok((lineup, clock, over)) = matches.get(view.game) else {
            continue;
        };
        for (&seat, &on, paddle, position, previous, boosts) in seats.iter_many(lineup.seats()) {
            let (recoil, normal) = (memory.recoil[seat.index()], paddle.facing.normal());
            let centre = previous.toward(position, if over { 1.0 } else { clock.overstep() })
                - normal * 3.0 * recoil;
            let colour = if boosts.has(Bonus::Freeze) {
                ICE
            } else {
                accent(seat)
            };
            let colour = colour.with_alpha(if boosts.is_solid(paddle) { 1.0 } else { 0.08 });
            canvas.in_pane(on.index(), |canvas| {
                let outline = paddle.rect(centre);
                canvas.glow(outline, 7.0, 14.0, colour);
                for muzzle in muzzles(paddle)
                    .into_iter()
                    .filter(|_| boosts.has(Bonus::Laser))
                {
                    canvas.line(
                        centre + Vec2::X * muzzle,
                        centre + Vec2::X * muzzle + normal * 14.0,
                        5.0,
                        BAD,
                    );
                }
                canvas.rect(outline, 7.0, colour);
                let core = Rect::from_center_half_size(
                    centre,
                    (outline.half_size() - Vec2::new(12.0, 4.0)).max(Vec2::ZERO),
                );
                let core_colour = if boosts.has(Bonus::Catch) {
                    GOOD
                } else {
                    TEXT.with_alpha(colour.alpha() * (0.4 + 0.6 * recoil))
                };
                canvas.rect(core, 3.0, core_colour);
            });
        }
    }
}

pub(super) fn draw_pieces(
    time: Res<Time<Real>>,
    mut views: Query<(&View, &mut ArkanoidView, &mut Canvas, &Effects)>,
    matches: Query<(Lineup, &Clock)>,
    pieces: Query<(
        Entity,
        &OnCourt,
        &Position,
        &Previous,
        AnyOf<(&Ball, &Capsule)>,
    )>,
    seats: Query<&Boosts>,
) {
    for (view, mut memory, mut canvas, effects) in &mut views {
        let Ok((lineup, clock)) = matches.get(view.game) else {
            continue;
        };
        memory.trails.fade(time.elapsed_secs());
        for (entity, &on, position, previous, (ball, capsule)) in
            pieces.iter_many(lineup.balls().iter().chain(lineup.capsules()))
        {
            let at = canvas.pane(on.index()) + previous.toward(position, clock.overstep());
            if let Some(capsule) = capsule {
                let outline = Rect::from_center_half_size(at, CAPSULE_HALF_SIZE);
                canvas.glow(outline, 8.0, 13.0, bricks::capsule_colour(capsule.bonus));
                bricks::draw_capsule(&mut canvas, at, capsule.bonus);
            }
            let Some(&Ball { radius, .. }) = ball else {
                continue;
            };
            let has = |bonus: &Bonus| {
                seats
                    .iter_many(lineup.seats_on(on))
                    .any(|boosts| boosts.has(*bonus))
            };
            let powers = [
                (Bonus::Energy, ICE),
                (Bonus::Explosive, GOLD),
                (Bonus::Weak, BAD),
            ];
            let power = powers.into_iter().find(|(bonus, _)| has(bonus));
            let colour = power.map_or(accent(Seat(on.0)), |(_, colour)| colour);
            if !effects.is_calm() {
                memory
                    .trails
                    .draw(&mut canvas, entity, at, radius, colour, time.elapsed_secs());
            }
            canvas.halo(at, radius, 13.0, colour);
            canvas.circle(at, radius, power.map_or(TEXT, |_| colour));
        }
    }
}

pub(super) fn draw_remarks(
    views: Query<(&View, &mut Canvas), With<ArkanoidView>>,
    matches: Query<(&Arkanoid, &Remark)>,
) {
    for (view, mut canvas) in views {
        if let Ok((
            rules,
            remark @ &Remark {
                seat: Some(seat), ..
            },
        )) = matches.get(view.game)
        {
            canvas.in_pane(rules.court_of(seat).index(), |canvas| {
                canvas.remark(remark, 1.0)
            });
        }
    }
}
