//! Minds in plain words: each bot's sentence, and the legend of the drawing.
//!
//! Both stand in margins that the canvas gives up for them, so they hide nothing, and are sized in
//! the window's pixels, so they read as well on a phone.

mod caption;
mod layout;
mod legend;
mod third;
mod thought;
mod wrap;

use bevy::prelude::*;
use sim::Seat;

pub use legend::LegendEntry;
pub use third::Third;
pub use thought::{Interest, Speaking, Thought, Voice};

use crate::fit::Refit;
use crate::{Canvas, Drawing};
use caption::Caption;
use layout::{Layout, Side};
use legend::Legend;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (make_room.before(Refit), write_margins.after(Refit)).in_set(Drawing::Effects),
    );
}

/// The words round a view's canvas. A game asks for them anew each frame, as it draws.
#[derive(Component, Default)]
pub struct Commentary {
    /// One for each [`Side`].
    speakers: [Option<Speaker>; 4],
    legend: Legend,
    layout: Layout,
}

struct Speaker {
    seat: Seat,
    colour: Color,
    caption: Caption,
    /// Whether the game has spoken for it in this frame.
    is_heard: bool,
}

impl Commentary {
    /// Offers all that is true of a seat's plan now, the most telling first. One of them is put in
    /// words and held until it has been read. It dims once others have taken its place.
    ///
    /// Call it each frame for each seat that may speak, with or without thoughts, so that the room
    /// for them stays the same. Of two seats on one side of the canvas, the first speaks.
    pub fn say<T: Thought>(
        &mut self,
        canvas: &Canvas,
        speaking: Speaking,
        thoughts: impl IntoIterator<Item = T>,
    ) {
        let side = Side::of(canvas.place(speaking.at), canvas.size);
        let speaker = &mut self.speakers[side as usize];
        if speaker.as_ref().is_some_and(|it| it.is_heard) {
            return;
        }
        speaker.take_if(|speaker| speaker.seat != speaking.seat);
        let speaker = speaker.get_or_insert_with(|| Speaker {
            seat: speaking.seat,
            colour: speaking.colour,
            caption: default(),
            is_heard: true,
        });
        (speaker.colour, speaker.is_heard) = (speaking.colour, true);
        speaker.caption.offer(thoughts, &speaking.voice);
    }

    /// Explains the marks of the drawing, if the view is large enough.
    pub fn explain(&mut self, legend: &'static [LegendEntry]) {
        self.legend.asked = legend;
    }

    /// The sentence that stands for a seat, and whether it is still true.
    pub fn sentence(&self, seat: Seat) -> Option<(&str, bool)> {
        let mut speakers = self.speakers.iter().flatten();
        speakers.find(|it| it.seat == seat)?.caption.sentence()
    }
}

fn make_room(time: Res<Time<Real>>, mut views: Query<(&mut Commentary, &mut Canvas)>) {
    for (commentary, mut canvas) in &mut views {
        let commentary = commentary.into_inner();
        for speaker in &mut commentary.speakers {
            speaker.take_if(|speaker| !std::mem::take(&mut speaker.is_heard));
            if let Some(speaker) = speaker {
                speaker.caption.pass(time.delta_secs());
            }
        }
        let sides = commentary.speakers.each_ref().map(Option::is_some);
        commentary.layout = Layout::new(canvas.room, sides);
        let legend = commentary.legend.arrange(canvas.room);
        let [above, below] = commentary.layout.margins;
        canvas.margins = [above, below + legend];
    }
}

fn write_margins(mut views: Query<(&mut Commentary, &mut Canvas)>) {
    for (commentary, mut canvas) in &mut views {
        if canvas.margins == [0.0; 2] {
            continue;
        }
        let Commentary {
            speakers,
            legend,
            layout,
        } = commentary.into_inner();
        let (half, pixel) = (canvas.size / canvas.pixel() / 2.0, canvas.pixel());
        canvas.within(Vec2::ZERO, pixel, |canvas| {
            for (side, speaker) in Side::ALL.into_iter().zip(speakers) {
                if let Some((speaker, slot)) = speaker.as_mut().zip(layout.slot(side, half)) {
                    speaker.caption.write(canvas, &slot, speaker.colour);
                }
            }
            legend.write(canvas, -half.y - layout.margins[1]);
        });
    }
}
