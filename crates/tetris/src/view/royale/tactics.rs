//! Round a large well: the tactics to choose from, its badges, and how many are left.

use bevy::prelude::*;
use sim::{Inputs, Player, PlayerKind, Seat, Seats};
use stage::theme::{DIM, GOLD, GROUND, PANEL, TEXT};
use stage::{Align, Canvas, Label, View};

use super::fire::Fire;
use super::floor::Floor;
use super::small_wells::draw_badges;
use crate::info::TETRIS;
use crate::rules::{Contender, KeyPresses, Tactic, Tetris};
use crate::view::layout::{WELL, has_side, is_upright, on_side, ordinal, tactics_box};

/// In the order of [`Tactic::KEYED`].
const NAMES: [&str; 4] = ["RANDOM", "ATTACKERS", "LEADER", "WEAKEST"];
/// How far above its button a finger still chooses a tactic. Nothing else is there to choose.
const REACH: f32 = 60.0;
/// Above hold, and under it. New pieces appear above the well, so neither can be there.
const BADGES: Vec2 = Vec2::new(WELL.min.x - 78.0, WELL.max.y + 22.0);
const NEWS: Vec2 = Vec2::new(WELL.min.x - 24.0, WELL.max.y - 170.0);

fn button(canvas: &Canvas, seat: Seat, place: usize) -> Rect {
    let all = tactics_box(canvas, seat);
    let size = all.size() / Vec2::new(NAMES.len() as f32, 1.0);
    let min = all.min + Vec2::X * size.x * place as f32;
    Rect::from_corners(min, min + size)
}

/// A click or a tap on a tactic chooses it, and one on a small well aims there.
pub(super) fn read_clicks(
    views: Query<(&View, &Canvas, &Floor)>,
    matches: Query<&Seats>,
    mut people: Query<(&Seat, &Inputs, &mut KeyPresses)>,
) {
    for (view, canvas, floor) in views.iter().filter(|(.., floor)| floor.is_laid()) {
        let seats = matches.get(view.game).map_or(&[][..], |seats| seats);
        let mut each = people.iter_many_mut(seats);
        while let Some((&seat, inputs, mut keys)) = each.fetch_next() {
            let mut presses = inputs.presses().iter();
            let clicks = presses.any(|it| it.down && it.action == Inputs::CLICK);
            let Some(at) = inputs.pointer.filter(|_| clicks) else {
                continue;
            };
            let pressed = (0..NAMES.len()).find(|&place| {
                let Rect { min, max } = button(canvas, seat, place);
                Rect::from_corners(min, max + Vec2::Y * REACH).contains(at)
            });
            let picked = floor.small_at(canvas, at).map(Tactic::Seat);
            keys.1 = (pressed.map(|place| Tactic::KEYED[place].0).or(picked)).or(keys.1);
        }
    }
}

pub(super) fn draw_tactics(
    mut views: Query<(&View, &mut Canvas), With<Floor>>,
    matches: Query<&Seats>,
    contenders: Query<(&Seat, &Contender)>,
) {
    for (view, mut canvas) in &mut views {
        let seats = matches.get(view.game).map_or(&[][..], |seats| seats);
        for (&seat, contender) in contenders.iter_many(seats) {
            if !has_side(&canvas, seat) || !contender.is_in() {
                continue;
            }
            let size = if is_upright(&canvas) { 22.0 } else { 16.0 };
            for (place, (name, (tactic, _))) in NAMES.into_iter().zip(Tactic::KEYED).enumerate() {
                let face = button(&canvas, seat, place).inflate(-5.0);
                let (ground, ink) = match contender.attackers.count() {
                    _ if tactic == contender.tactic => (TETRIS.accent, GROUND),
                    2.. if tactic == Tactic::Attackers => (PANEL, GOLD),
                    _ => (PANEL, DIM),
                };
                canvas.rect(face, 8.0, ground);
                canvas.label(Label::text(name, face.center(), size).colour(ink));
            }
        }
    }
}

/// How many are left, the badges, and the latest knock-out or else how a person who is out did.
pub(super) fn draw_count(
    mut views: Query<(&View, &Fire, &mut Canvas)>,
    matches: Query<(&Tetris, &Seats)>,
    contenders: Query<(&Seat, &Contender, &Player)>,
) {
    for (view, fire, mut canvas) in &mut views {
        let Ok((rules, seats)) = matches.get(view.game) else {
            continue;
        };
        let Some(royale) = &rules.ruleset.royale else {
            continue;
        };
        let all = || contenders.iter_many(seats.iter());
        let left = all().filter(|(_, it, _)| it.is_in()).count();
        let mut people = all().filter(|(.., player)| player.kind == PlayerKind::Human);
        let placed = people.find_map(|(_, contender, player)| {
            let place = ordinal(contender.place?).to_lowercase();
            Some((
                [player.title(), format!("came {place} of {}", seats.len())],
                GOLD,
            ))
        });
        let news = placed.or_else(|| fire.news());
        for (&seat, contender, _) in all() {
            on_side(&mut canvas, seat, |canvas| {
                let at = WELL.max + Vec2::Y * 50.0;
                if left > 0 {
                    let count = Label::display(format!("{left} LEFT"), at, 16.0);
                    canvas.label(count.colour(TEXT).align(Align::Right));
                }
                let badges = royale.badges_of(contender);
                draw_badges(canvas, BADGES, badges, 9.0);
                if let Some((lines, colour)) = &news {
                    for (words, down) in lines.iter().zip([0.0, 20.0]) {
                        let line = Label::text(words, NEWS - Vec2::Y * down, 15.0).at_most(146.0);
                        canvas.label(line.colour(*colour).align(Align::Right));
                    }
                }
            });
        }
    }
}
