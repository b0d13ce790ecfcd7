//! Drop streaks, line clears, the names of clears, and attacks in flight.

use bevy::prelude::*;
use sim::{Happened, Seat};
use stacker::{Cell, Clear, Location, Piece, Spin, VISIBLE_HEIGHT};
use stage::theme::{BAD, GOLD, TEXT};
use stage::{Canvas, Effects, Label, View};

use super::blocks::{cell_rect, colour_of, heart};
use super::layout::{CELL, WELL, accent, has_side, origin};
use crate::rules::{MOST_SEATS, Mode, Tetris, WellIncident};

const FADE_SECONDS: f32 = 0.22;
const FLIGHT_SECONDS: f32 = 0.45;
const CALL_SECONDS: f32 = 1.3;
/// Fast-forward asks for far more than can be seen.
const MOST_SHAPES: usize = 40;

/// What a view remembers from frame to frame.
#[derive(Component, Default)]
pub(super) struct TetrisView {
    pub motion: Motion,
}

/// What is moving on a view, each with its age in seconds.
#[derive(Default)]
pub(super) struct Motion {
    /// Light that fades toward its top, or evenly.
    lights: Vec<(Rect, [Color; 2], f32)>,
    /// From where to where, and how many lines.
    attacks: Vec<([Vec2; 2], u32, f32)>,
    /// The name of each seat's latest special clear.
    calls: [Option<(String, f32)>; MOST_SEATS],
    last_lock: [Vec2; MOST_SEATS],
}

impl Motion {
    pub(super) fn is_celebrating(&self, seat: Seat) -> bool {
        self.calls[seat.index()].is_some()
    }

    fn light(&mut self, area: Rect, origin: Vec2, colours: [Color; 2]) {
        if self.lights.len() < MOST_SHAPES {
            self.lights.push((
                Rect::from_center_size(area.center() + origin, area.size()),
                colours,
                0.0,
            ));
        }
    }

    fn streak(&mut self, at: Location, rows: u8, origin: Vec2) {
        let colour = colour_of(Cell::Piece(at.piece));
        for (x, y) in at
            .cells()
            .into_iter()
            .filter(|&(x, y)| !at.cells().contains(&(x, y + 1)))
        {
            let Rect { min, max } = cell_rect(x, y + 1);
            let streak = Rect {
                min,
                max: max.with_y(
                    (min.y + CELL * f32::from(rows.min(9)))
                        .min(WELL.max.y)
                        .max(min.y),
                ),
            };
            self.light(
                streak,
                origin,
                [colour.with_alpha(0.16), colour.with_alpha(0.0)],
            );
        }
    }
}

pub(super) fn react(
    mut happened: MessageReader<Happened<WellIncident>>,
    mut views: Query<(&View, &Canvas, &mut TetrisView, &mut Effects)>,
    matches: Query<&Tetris>,
) {
    for happened in happened.read() {
        let (match_id, seat) = (happened.match_id, happened.place);
        let Ok(rules) = matches.get(match_id) else {
            continue;
        };
        for (_, canvas, mut memory, mut effects) in views
            .iter_mut()
            .filter(|(view, canvas, ..)| view.game == match_id && has_side(canvas, seat))
        {
            let (motion, here) = (&mut memory.motion, origin(canvas, seat));
            match happened.incident {
                WellIncident::Dropped(at, rows) if !effects.is_calm() => {
                    motion.streak(at, rows, here)
                }
                WellIncident::Locked {
                    at,
                    rows,
                    clear,
                    points,
                } => {
                    motion.last_lock[seat.index()] = here + heart(at.cells());
                    for y in (0..VISIBLE_HEIGHT as i32)
                        .filter(|y| rows >> y & 1 == 1 && !effects.is_calm())
                        .collect::<Vec<_>>()
                    {
                        let row = cell_rect(0, y).union(cell_rect(9, y));
                        motion.light(row, here, [TEXT.with_alpha(0.3); 2]);
                        effects.burst(
                            Rect::from_center_size(here + row.center(), row.size()),
                            accent(seat),
                            18,
                            70.0,
                        );
                    }
                    if let Some(name) = name_of(clear, at.piece) {
                        motion.calls[seat.index()] = Some((name, 0.0));
                        effects.shake(clear.lines as f32);
                    }
                    if points > 0 && !rules.mode.is_fight() {
                        effects.pop_up(Label::display(
                            format!("+{points}"),
                            motion.last_lock[seat.index()],
                            16.0,
                        ));
                    }
                }
                WellIncident::Sent(lines)
                    if rules.mode == Mode::Versus && motion.attacks.len() < MOST_SHAPES =>
                {
                    let meter = origin(canvas, seat.rival()) + WELL.min + Vec2::new(-12.0, CELL);
                    motion
                        .attacks
                        .push(([motion.last_lock[seat.index()], meter], lines, 0.0));
                }
                WellIncident::Rose(lines) => effects.shake(2.0 + lines.min(6) as f32),
                WellIncident::ToppedOut => {
                    effects.flash(
                        Rect::from_center_size(here, WELL.size()),
                        BAD.with_alpha(0.2),
                    );
                    effects.shake(10.0);
                }
                _ => {}
            }
        }
    }
}

fn name_of(clear: Clear, piece: Piece) -> Option<String> {
    let lines = ["", " SINGLE", " DOUBLE", " TRIPLE", ""][clear.lines.min(4) as usize];
    Some(match clear.spin {
        _ if clear.perfect => "PERFECT CLEAR".into(),
        Spin::Full => format!("{}-SPIN{lines}", piece.letter()),
        Spin::Mini => format!("MINI {}-SPIN{lines}", piece.letter()),
        Spin::None if clear.lines == 4 => "TETRIS".into(),
        Spin::None => return None,
    })
}

pub(super) fn draw_motion(time: Res<Time<Real>>, mut views: Query<(&mut TetrisView, &mut Canvas)>) {
    let seconds = time.delta_secs();
    for (mut memory, mut canvas) in &mut views {
        memory.motion.lights.retain_mut(|(area, colours, age)| {
            let [bottom, top] = colours.map(|colour| {
                colour.with_alpha(colour.alpha() * (1.0 - *age / FADE_SECONDS).powi(2))
            });
            canvas.gradient(*area, bottom, top);
            *age += seconds;
            *age < FADE_SECONDS
        });
        memory
            .motion
            .attacks
            .retain_mut(|([from, to], lines, age)| {
                let share = *age / FLIGHT_SECONDS;
                let at = from.lerp(*to, share * share) + Vec2::Y * 500.0 * share * (1.0 - share);
                let radius = 13.0 + (*lines).min(8) as f32;
                canvas.halo(at, radius, 22.0, BAD);
                canvas.circle(at, radius, BAD.darker(0.15));
                canvas.label(Label::display(lines.to_string(), at, 16.0));
                *age += seconds;
                *age < FLIGHT_SECONDS
            });
        for (seat, call) in (0..).map(Seat).zip(&mut memory.motion.calls) {
            call.take_if(|_| !has_side(&canvas, seat));
            call.take_if(|(name, age)| {
                let colour = GOLD.with_alpha((4.0 * (1.0 - *age / CALL_SECONDS)).min(1.0));
                let at = origin(&canvas, seat) + Vec2::Y * (130.0 + 14.0 * *age);
                canvas.label(Label::display(name.clone(), at, 16.0).colour(colour));
                *age += seconds;
                *age >= CALL_SECONDS
            });
        }
    }
}
