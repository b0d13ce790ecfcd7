//! Which well is large: a person's, or one worth watching.

use bevy::prelude::*;
use sim::{Outcome, Player, PlayerKind, Seat, Seats};
use stage::{Audible, Canvas, Keystroke, View};

use super::floor::Floor;
use crate::info::NEXT_WELL;
use crate::rules::{Contender, Totals};

/// How long a well stays large before the leader's takes its place, and once it is out.
const SHORTEST_STAY_SECONDS: f32 = 12.0;
const FAREWELL_SECONDS: f32 = 2.5;

#[derive(Component, Default)]
pub(super) struct Spotlight {
    on: Option<Seat>,
    /// Whether the watcher chose it, so that it stays for as long as it is in.
    is_pinned: bool,
    seconds_on: f32,
    seconds_out: f32,
}

impl Spotlight {
    fn turned_on(seat: Seat, is_pinned: bool) -> Self {
        Self {
            on: Some(seat),
            is_pinned,
            ..default()
        }
    }
}

/// A watcher clicks on a small well, or asks for the next.
pub(super) fn take_requests(
    mut keystrokes: MessageReader<Keystroke>,
    (buttons, touches): (Res<ButtonInput<MouseButton>>, Res<Touches>),
    mut views: Query<(&View, &Canvas, &Floor, &mut Spotlight), With<Audible>>,
    matches: Query<&Seats, Without<Outcome>>,
    contenders: Query<(&Seat, &Contender)>,
) {
    let asked = keystrokes
        .read()
        .filter(|it| it.action == Some(NEXT_WELL.name));
    let wants_next = asked.count() > 0;
    let clicks = buttons.just_pressed(MouseButton::Left) || touches.any_just_pressed();
    for (view, canvas, floor, mut spotlight) in &mut views {
        let Ok(seats) = matches.get(view.game) else {
            continue;
        };
        let clicked = canvas.pointer().filter(|_| clicks);
        let clicked = clicked.and_then(|at| floor.small_at(canvas, at));
        let wanted = (contenders.iter_many(seats.iter()))
            .filter(|&(&seat, it)| it.is_in() && (wants_next || clicked == Some(seat)))
            .min_by_key(|&(&seat, _)| Some(seat) <= spotlight.on);
        if let Some((&seat, _)) = wanted {
            *spotlight = Spotlight::turned_on(seat, true);
        }
    }
}

pub(super) fn move_spotlight(
    time: Res<Time<Real>>,
    mut views: Query<(&View, &mut Canvas, &mut Floor, &mut Spotlight)>,
    matches: Query<(&Seats, Option<&Outcome>)>,
    contenders: Query<(&Seat, &Contender, &Player, &Totals)>,
    mut commands: Commands,
) {
    for (view, mut canvas, mut floor, mut spotlight) in &mut views {
        let Ok((seats, outcome)) = matches.get(view.game) else {
            continue;
        };
        let all = || contenders.iter_many(seats.iter());
        let rank = |it: &Contender, totals: &Totals| (it.is_in(), it.spoils, totals.attack);
        let leader = all().max_by_key(|&(_, it, _, totals)| rank(it, totals));
        let Some((&leader, ..)) = leader else {
            continue;
        };
        let contender = |seat: Seat| all().nth(seat.index()).map(|(_, it, ..)| it);
        let is_in = |seat: &Seat| contender(*seat).is_some_and(Contender::is_in);
        let people = all().filter(|(.., player, _)| player.kind == PlayerKind::Human);
        let people: Vec<_> = people.map(|(&seat, ..)| seat).take(2).collect();
        let playing = people.iter().copied().find(is_in);

        spotlight.seconds_on += time.delta_secs();
        let winner = outcome.and_then(|it| it.winner);
        let on = match (winner.or(playing), spotlight.on) {
            (Some(seat), _) => seat,
            (None, None) => leader,
            (None, Some(on)) if is_in(&on) => {
                let stays = spotlight.is_pinned || spotlight.seconds_on < SHORTEST_STAY_SECONDS;
                if stays { on } else { leader }
            }
            (None, Some(on)) if outcome.is_some() || spotlight.seconds_out < FAREWELL_SECONDS => {
                spotlight.seconds_out += time.delta_secs();
                on
            }
            (None, Some(on)) => {
                let victor = contender(on).and_then(|it| Some(it.hit_by?.0));
                victor.filter(is_in).unwrap_or(leader)
            }
        };
        if spotlight.on != Some(on) {
            *spotlight = Spotlight::turned_on(on, false);
        } else if is_in(&on) {
            spotlight.seconds_out = 0.0;
        }
        commands.entity(view.game).try_insert(on.in_spotlight());
        let large = match people[..] {
            [first, second] if playing.is_some() => [first, second],
            _ => [on, on],
        };
        floor.lay(&mut canvas, seats.len(), large);
    }
}
