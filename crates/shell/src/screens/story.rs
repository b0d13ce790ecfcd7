//! How a match swung, and its highlights, for its result, its replay and its review.

use bevy::prelude::*;
use coach::Moment;
use sim::{Seat, Ticks};
use stage::theme::{DIM, LINE};
use tape::{Recording, Replay, ReplayRunner, SeekableReplay};

use crate::flow::OrTell;
use crate::widgets::{Graph, down, seat_colour, text};
use crate::words::{shorten, title_of};

/// A highlight goes on for this long after its moment.
pub(super) const AFTERMATH: Ticks = Ticks(sim::TICKS_PER_SECOND);
/// Of a crowd, only those who were likeliest have a line.
const MOST_LINES: usize = 4;

/// The chance of each seat that is worth a line, second by second. There is none for a lone seat.
pub(super) fn chance_lines(recording: &Recording, winner: Option<Seat>) -> Vec<(Vec<f32>, Color)> {
    let mut lines = vec![Vec::new(); coach::chances(recording, 0).len()];
    for second in 0..recording.readings().len() {
        for (line, chance) in lines.iter_mut().zip(coach::chances(recording, second)) {
            line.push(chance);
        }
    }
    let mut lines: Vec<_> = lines.into_iter().enumerate().collect();
    for (seat, line) in &mut lines {
        line.extend(winner.map(|winner| f32::from(winner.index() == *seat)));
    }
    if lines.len() > MOST_LINES {
        let peak = |line: &[f32]| line.iter().copied().fold(0.0, f32::max);
        lines.sort_by(|one, other| peak(&other.1).total_cmp(&peak(&one.1)));
        lines.truncate(MOST_LINES);
    }
    let accent = recording.game().accent;
    (lines
        .into_iter()
        .map(|(seat, line)| (line, seat_colour(seat, accent))))
    .collect()
}

/// Whose highlight it is, and what.
pub(super) fn caption(recording: &Recording, moment: &Moment) -> String {
    let seats = recording.readings().get(moment.at.seconds() as usize);
    match seats
        .filter(|it| it.len() > 1)
        .and_then(|it| it.get(moment.seat.index()))
    {
        Some(seat) => format!("{}: {}", shorten(&title_of(&seat.player), 12), moment.label),
        None => moment.label.clone(),
    }
}

/// There is none for a lone seat.
pub(super) fn chance_graph(
    recording: &Recording,
    winner: Option<Seat>,
) -> Option<impl Bundle + use<>> {
    let mut lines = chance_lines(recording, winner);
    lines.first()?;
    lines.extend([1.0, 0.5, 0.0].map(|level| (vec![level; 2], LINE)));
    lines.reverse();
    Some(captioned("Chances of winning".into(), lines))
}

pub(super) fn captioned(caption: String, lines: Vec<(Vec<f32>, Color)>) -> impl Bundle {
    let room = Node {
        height: px(70),
        ..default()
    };
    let node = Node {
        flex_grow: 0.0,
        flex_shrink: 0.0,
        ..down(2.0)
    };
    (
        node,
        children![text(caption, 14.0, DIM), (room, Graph(lines))],
    )
}

/// Plays a replay through unseen, or says why it does not play.
pub(super) fn open_replay(world: &mut World, replay: &Replay) -> Option<SeekableReplay> {
    let opened = world.non_send_mut::<ReplayRunner>().open(replay);
    let opened = opened.map_err(|cause| format!("That replay does not play: {cause}"));
    Some(opened.or_tell(world)?.0)
}
