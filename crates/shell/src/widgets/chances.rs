//! The bar that shows each seat's chance of winning. It is on a canvas, so that it can move without
//! stirring the interface.

use bevy::prelude::*;
use sim::{Elapsed, Outcome, Player, Seats, TICKS_PER_SECOND};
use stage::theme::{DIM, GOLD, GOOD, GROUND, LINE, RIVAL, TEXT};
use stage::{Align, Canvas, Drawing, FitTo, Label};
use tape::Recording;

use crate::flow::Step;
use crate::words::title_of;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(give_canvas).add_systems(
        Update,
        (
            read_recordings.in_set(Step::Present),
            draw.in_set(Drawing::Views),
        ),
    );
}

const THICKNESS: f32 = 7.0;
/// The bar closes all but a twentieth of a gap in three of these.
const GLIDE_SECONDS: f32 = 0.2;
/// Of a crowd, only the favourites are named.
const MOST_NAMED: usize = 3;
/// With fewer pixels than this, a name goes without its percentage.
const ROOM_FOR_A_FIGURE: f32 = 90.0;

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(crate) struct ChanceBar {
    pub match_id: Entity,
    /// Said in place of the names.
    pub caption: String,
    accent: Color,
    /// The second that it shows, and whether the match is over.
    moment: Option<(usize, bool)>,
    chances: Vec<f32>,
    widths: Vec<f32>,
}

impl ChanceBar {
    pub(crate) fn node(match_id: Entity, accent: Color) -> (Self, Node) {
        let bar = Self {
            match_id,
            caption: String::new(),
            accent,
            moment: None,
            chances: Vec::new(),
            widths: Vec::new(),
        };
        let node = Node {
            width: percent(100),
            max_width: px(860),
            height: px(29),
            flex_shrink: 0.0,
            align_self: AlignSelf::Center,
            ..default()
        };
        (bar, node)
    }

    /// Shows the chances at a moment of a recording, which are certain once somebody has won.
    pub(crate) fn follow(&mut self, recording: &Recording, now: Elapsed, end: Option<&Outcome>) {
        let second = (now.0.0 / TICKS_PER_SECOND) as usize;
        let moment = Some((second, end.is_some()));
        if std::mem::replace(&mut self.moment, moment) == moment {
            return;
        }
        self.chances = coach::chances(recording, second);
        if let Some(winner) = end.and_then(|end| end.winner) {
            for (seat, chance) in self.chances.iter_mut().enumerate() {
                *chance = f32::from(seat == winner.index());
            }
        }
    }

    /// The seats from left to right, each with its colour. A crowd stands with its favourites first.
    fn order(&self) -> Vec<(usize, Color)> {
        let mut seats: Vec<_> = (0..self.chances.len()).collect();
        if seats.len() > 2 {
            seats.sort_by(|&one, &other| self.chances[other].total_cmp(&self.chances[one]));
        }
        let colour = |place: usize| match place {
            ..MOST_NAMED => seat_colour(place, self.accent),
            _ => [DIM, LINE][place % 2],
        };
        (seats.into_iter().zip((0..).map(colour))).collect()
    }
}

/// A seat's colour, where the first has its game's.
pub(crate) fn seat_colour(seat: usize, accent: Color) -> Color {
    match seat {
        0 => accent,
        _ => [TEXT, RIVAL, GOLD, GOOD, DIM][seat % 5],
    }
}

/// On a bar's canvas.
#[derive(Component)]
#[require(Canvas)]
struct Strip;

fn give_canvas(added: On<Add, ChanceBar>, mut commands: Commands) {
    commands.spawn((Strip, FitTo(added.entity)));
}

fn read_recordings(
    bars: Query<&mut ChanceBar>,
    matches: Query<(&Recording, &Elapsed, Option<&Outcome>)>,
) {
    for mut bar in bars {
        if let Ok((recording, &now, end)) = matches.get(bar.match_id) {
            bar.follow(recording, now, end);
        }
    }
}

fn draw(
    time: Res<Time<Real>>,
    strips: Query<(&mut Canvas, &FitTo), With<Strip>>,
    mut bars: Query<(&mut ChanceBar, &ComputedNode)>,
    matches: Query<&Seats>,
    players: Query<&Player>,
) {
    for (mut canvas, &FitTo(node)) in strips {
        let Some((bar, node)) = bars.get_mut(node).ok().filter(|it| !it.1.is_empty()) else {
            continue;
        };
        let bar = bar.into_inner();
        if bar.widths.len() != bar.chances.len() {
            bar.widths.clone_from(&bar.chances);
        }
        for (width, chance) in bar.widths.iter_mut().zip(&bar.chances) {
            width.smooth_nudge(chance, 1.0 / GLIDE_SECONDS, time.delta_secs());
        }
        canvas.size = node.size() * node.inverse_scale_factor();
        let room = Rect::from_center_size(Vec2::ZERO, canvas.size).inflate(-2.0);
        draw_widths(&mut canvas, room, bar);
        let line = Vec2::Y * (THICKNESS + 1.0) / 2.0;
        if !bar.caption.is_empty() {
            let caption = Label::text(&bar.caption, line, 16.0);
            canvas.label(caption.at_most(room.width()).colour(GOLD));
        } else if let Ok(seats) = matches.get(bar.match_id) {
            let name = |seat: usize| players.get(*seats.get(seat)?).ok().map(title_of);
            write_names(&mut canvas, (room, line), bar, name);
        }
    }
}

fn draw_widths(canvas: &mut Canvas, room: Rect, bar: &ChanceBar) {
    let (mut left, foot) = (room.min.x, room.min.y);
    for (seat, colour) in bar.order() {
        let right = left + bar.widths[seat] * room.width();
        canvas.gradient(
            Rect::new(left, foot, right, foot + THICKNESS),
            colour,
            colour,
        );
        left = right;
    }
    if bar.widths.len() == 2 {
        canvas.gradient(Rect::new(-1.0, foot, 1.0, foot + THICKNESS), GROUND, GROUND);
    }
}

fn write_names(
    canvas: &mut Canvas,
    (room, line): (Rect, Vec2),
    bar: &ChanceBar,
    name: impl Fn(usize) -> Option<String>,
) {
    let mut seats = bar.order();
    seats.truncate(MOST_NAMED);
    let (size, share) = (
        if room.width() < 400.0 { 14.0 } else { 16.0 },
        room.width() / seats.len() as f32,
    );
    let places = [
        (room.min.x, Align::Left),
        (0.0, Align::Centre),
        (room.max.x, Align::Right),
    ];
    let places = places
        .into_iter()
        .step_by(if seats.len() == 2 { 2 } else { 1 });
    for ((seat, colour), (x, align)) in seats.into_iter().zip(places) {
        // No match is certain while it lasts.
        let is_over = bar.moment.is_some_and(|(_, is_over)| is_over);
        let (least, most) = if is_over { (0.0, 100.0) } else { (1.0, 99.0) };
        let percent = (bar.chances[seat] * 100.0).clamp(least, most);
        let words = match name(seat).unwrap_or_default() {
            name if share < ROOM_FOR_A_FIGURE => name,
            name => format!("{percent:.0}% {name}"),
        };
        let label = Label::text(words, line.with_x(x), size).at_most(share - 4.0);
        canvas.label(label.align(align).colour(colour));
    }
}
