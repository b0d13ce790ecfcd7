//! A board's events in their order, and the time that passes between them.

use sim::{Ticks, ensure};
use stacker::Turn;

use super::board::{Board, Tally};
use crate::import::events::{Button, Event, EventKind};
use crate::import::file;
use crate::import::options::Settings;
use crate::rules::Cue;

/// With the previews and hold, a match's queue has room for these.
const MOST_PIECES: u32 = 9_900;
/// The steps of time for which a hard drop is ignored after a piece has locked by itself.
const SAFE_STEPS: u8 = 7;
/// The rows a frame of an instant soft drop, and the least gravity that any other multiplies.
const INSTANT_ROWS: f64 = 400.0;
const SOFT_DROP_BASE: f64 = 0.05;

/// What a board's keys led to.
pub(in crate::import) struct Played {
    pub cues: Vec<(Ticks, Cue)>,
    pub tally: Tally,
}

struct Run<'a> {
    board: Board<'a>,
    /// How much of the frame has passed.
    subframe: f64,
    guard: u8,
}

pub(in crate::import) fn play(stored: &file::Board, settings: &Settings) -> Result<Played, String> {
    ensure(
        stored.events.is_sorted_by_key(|it| it.frame),
        "its events are out of order",
    )?;
    let mut run = Run {
        board: Board::new(settings),
        subframe: 0.0,
        guard: 0,
    };
    let mut events = stored.events.iter().peekable();
    let too_long = format!("it has more than {MOST_PIECES} pieces");
    for frame in 0..=stored.frames {
        (run.board.frame, run.subframe) = (frame, 0.0);
        while let Some(event) = events.next_if(|it| it.frame == frame) {
            run.take(event);
        }
        if frame < stored.frames {
            run.pass(1.0);
        }
        run.board.show_piece();
        ensure(run.board.tally.pieces <= MOST_PIECES, &too_long)?;
    }
    Ok(Played {
        cues: run.board.cues,
        tally: run.board.tally,
    })
}

impl Run<'_> {
    fn take(&mut self, Event { kind, data, frame }: &Event) {
        match (kind, data.key, data.kind.zip(data.data)) {
            (EventKind::Keydown, Some(button), _) => {
                self.pass(data.subframe.min(1.0));
                self.press(button, data.hoisted);
            }
            (EventKind::Keyup, Some(button), _) => {
                self.pass(data.subframe.min(1.0));
                self.board.keys.release(button);
            }
            (EventKind::Ige, _, Some((EventKind::Interaction, packet))) => {
                let lines = self.board.garbage.receive(packet);
                if lines > 0 {
                    self.board.cue(Cue::Receive(lines));
                }
            }
            (EventKind::Ige, _, Some((EventKind::InteractionConfirm, packet))) => {
                self.board.garbage.set_off(packet, *frame);
            }
            _ => {}
        }
    }

    fn press(&mut self, button: Button, is_charged: bool) {
        let board = &mut self.board;
        board.keys.press(button, is_charged);
        match button {
            Button::MoveLeft | Button::MoveRight => self.shift(),
            Button::RotateCW => board.turn(Turn::Clockwise),
            Button::RotateCCW => board.turn(Turn::Anticlockwise),
            Button::Rotate180 if board.settings.ruleset.half_turn => board.turn(Turn::Half),
            Button::HardDrop if self.guard == 0 => board.lock(),
            Button::Hold => board.hold(),
            _ => {}
        }
    }

    fn shift(&mut self) {
        let (lands, board) = (self.board.lands_at_once(), &mut self.board);
        if let Some(falling) = &mut board.falling {
            falling.shift(
                board.keys.step(),
                lands,
                board.matrix.board(),
                &board.settings.ruleset,
            );
        }
    }

    /// Lets the frame run on to a point in it: repeats first, and then gravity.
    fn pass(&mut self, until: f64) {
        if until > self.subframe {
            let frames = until - std::mem::replace(&mut self.subframe, until);
            (0..self.board.keys.repeats(frames)).for_each(|_| self.shift());
            self.guard = self.guard.saturating_sub(1);
            self.fall(frames);
        }
    }

    fn fall(&mut self, frames: f64) {
        let (settings, board) = (self.board.settings, &mut self.board);
        let (mut rows, factor) = (board.gravity() * frames, settings.handling.sdf);
        if board.keys.drops_at_once() {
            rows = INSTANT_ROWS * frames;
        } else if board.keys.is_down(Button::SoftDrop) {
            rows = (rows * factor).max(SOFT_DROP_BASE * factor);
        }
        let Some(falling) = &mut board.falling else {
            return;
        };
        let (stack, rules) = (board.matrix.board(), &settings.ruleset);
        rows += falling.pull(rules) * frames;
        let mut rests = falling.has_spent_resets(rules) && falling.placement.grounded(stack);
        while !rests && rows > 0.0 {
            rests = !falling.fall(rows.min(1.0), stack);
            rows -= 1.0;
        }
        if !rests {
            return;
        }
        falling.resting += frames;
        if falling.resting > settings.lock_frames || falling.has_spent_resets(rules) {
            self.guard = if settings.handling.safelock {
                SAFE_STEPS
            } else {
                0
            };
            board.lock();
        }
    }
}
