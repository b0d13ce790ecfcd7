//! Who aims at whom, attacks in flight, and knock-outs.

use bevy::prelude::*;
use sim::{Happened, Player, Seat, Seats};
use stage::theme::{BAD, GOLD, TEXT};
use stage::{Canvas, Effects, Label, Sound, View, Wave};

use super::floor::Floor;
use crate::info::TETRIS;
use crate::rules::{Contender, RoyaleIncident};
use crate::view::layout::{CELL, has_side};

const FLIGHT_SECONDS: f32 = 0.6;
/// The share of its way that an attack's tail covers.
const TAIL: f32 = 0.22;
const NEWS_SECONDS: f32 = 2.5;
/// Fast-forward asks for far more than can be seen.
const MOST_FLIGHTS: usize = 24;
const KNOCK_OUT: Sound = Sound::new(Wave::Square, &[72, 79, 84], 0.07, 0.6);
const INCOMING: Sound = Sound::new(Wave::Sine, &[72], 0.2, 0.35).sliding(-12.0);

/// What a view has in flight, each with its age in seconds.
#[derive(Component, Default)]
pub(super) struct Fire {
    /// From whom to whom, and how many lines.
    flights: Vec<([Seat; 2], u32, f32)>,
    /// The latest knock-out in two lines, and whether it was a large well's doing.
    news: Option<([String; 2], bool, f32)>,
}

impl Fire {
    pub(super) fn news(&self) -> Option<([String; 2], Color)> {
        let (words, is_own, _) = self.news.as_ref()?;
        Some((words.clone(), if *is_own { GOLD } else { TEXT }))
    }
}

pub(super) fn react(
    mut happened: MessageReader<Happened<RoyaleIncident>>,
    mut views: Query<(&View, &Canvas, &Floor, &mut Fire, &mut Effects)>,
    matches: Query<&Seats>,
    players: Query<&Player>,
) {
    for happened in happened.read() {
        let (match_id, from) = (happened.match_id, happened.place);
        let name = |seat: Seat| {
            let &seat = matches.get(match_id).ok()?.get(seat.index())?;
            Some(sim::capitalised(&players.get(seat).ok()?.title()))
        };
        let own_views = views.iter_mut().filter(|(view, ..)| view.game == match_id);
        for (_, canvas, floor, mut fire, mut effects) in own_views {
            match happened.incident {
                RoyaleIncident::Hit(to, lines) if fire.flights.len() < MOST_FLIGHTS => {
                    fire.flights.push(([from, to], lines, 0.0));
                    if has_side(canvas, to) {
                        effects.play(&INCOMING, 0.0);
                    }
                }
                RoyaleIncident::Hit(..) => {}
                RoyaleIncident::KnockedOut(victim) => {
                    let is_own = has_side(canvas, from);
                    let words = name(from).zip(name(victim));
                    let words = words.map(|(from, victim)| [from, format!("knocked out {victim}")]);
                    fire.news = words.map(|words| (words, is_own, 0.0));
                    if !has_side(canvas, victim) {
                        let colour = if is_own { GOLD } else { BAD };
                        effects.burst(floor.well(victim), colour, 16, 60.0);
                    }
                    if is_own {
                        effects.play(&KNOCK_OUT, 0.0);
                    }
                }
            }
        }
    }
}

/// A line to a large well from each who aims at it, and a frame round each that it aims at.
pub(super) fn draw_aims(
    mut views: Query<(&View, &Floor, &mut Canvas)>,
    matches: Query<&Seats>,
    contenders: Query<(&Seat, &Contender)>,
) {
    for (view, floor, mut canvas) in &mut views {
        let seats = matches.get(view.game).map_or(&[][..], |seats| seats);
        for (&from, contender) in contenders.iter_many(seats) {
            for to in contender.victims().seats() {
                let (start, end) = (floor.well(from), floor.well(to));
                if has_side(&canvas, to) {
                    canvas.line(start.center(), meter(end), 1.5, GOLD.with_alpha(0.13));
                } else if has_side(&canvas, from) {
                    canvas.frame(end.inflate(5.0), 0.0, 3.0, TETRIS.accent);
                }
            }
        }
    }
}

/// Where a large well's garbage waits.
fn meter(well: Rect) -> Vec2 {
    well.min + Vec2::new(-12.0, CELL / 2.0)
}

/// An attack between two small wells is only a streak.
pub(super) fn draw_fire(time: Res<Time<Real>>, mut views: Query<(&Floor, &mut Fire, &mut Canvas)>) {
    let seconds = time.delta_secs();
    for (floor, mut fire, mut canvas) in &mut views {
        fire.news.take_if(|(.., age)| {
            *age += seconds;
            *age > NEWS_SECONDS
        });
        fire.flights.retain_mut(|([from, to], lines, age)| {
            let (is_sent, is_received) = (has_side(&canvas, *from), has_side(&canvas, *to));
            let (start, end) = (floor.well(*from).center(), floor.well(*to));
            let end = if is_received {
                meter(end)
            } else {
                end.center()
            };
            let share = *age / FLIGHT_SECONDS * (1.0 + TAIL);
            let [tail, head] = [share - TAIL, share].map(|it| start.lerp(end, it.clamp(0.0, 1.0)));
            let size = (*lines).min(8) as f32;
            if is_sent || is_received {
                let colour = if is_sent { TETRIS.accent } else { BAD };
                canvas.line(tail, head, 4.0 + size, colour.with_alpha(0.5));
                canvas.circle(head, 11.0 + size, colour.darker(0.15));
                // A label would lie above the large well, which the rest passes behind.
                let behind = floor.well(if is_sent { *from } else { *to });
                if !behind.contains(head) {
                    canvas.label(Label::display(lines.to_string(), head, 16.0));
                }
            } else {
                canvas.line(tail, head, 1.5 + size / 2.0, TEXT.with_alpha(0.3));
            }
            *age += seconds;
            *age < FLIGHT_SECONDS
        });
    }
}
