//! The rules: what a match is made of, and the order in which a tick changes it.
//!
//! A match's members are its seats. Each holds its own stack, queue, falling piece and garbage.

mod check;
mod counts;
mod cue;
mod delays;
mod garbage;
mod gravity;
mod handling;
mod incidents;
mod keys;
mod matrix;
mod piece;
mod play;
mod practice;
mod queue;
mod rising;
mod rounds;
mod royale;
mod ruleset;
mod setup;
mod terms;
mod totals;

use bevy::prelude::*;
use sim::{AddGame, Phase};

pub(crate) use check::check_match;
pub(crate) use counts::{Counts, covered};
pub(crate) use cue::Cue;
pub(crate) use garbage::Garbage;
pub(crate) use gravity::Gravity;
pub(crate) use handling::seated;
pub(crate) use incidents::WellIncident;
pub(crate) use keys::{Key, KeyPresses, MOST_PRESSES};
pub(crate) use matrix::Matrix;
pub(crate) use piece::{Falling, PieceState, Weightless};
pub(crate) use play::skip_countdown;
pub(crate) use practice::SavedWell;
pub(crate) use queue::{PREVIEWS, Queue};
pub(crate) use rising::Slope;
pub(crate) use rounds::{COUNTDOWN, Round, begin};
pub(crate) use royale::{Contender, MOST_SEATS, RoyaleIncident, Tactic, peril, royale_stats};
pub(crate) use ruleset::Ruleset;
pub(crate) use setup::{SETTINGS, THINK_MS, from_setup};
pub(crate) use terms::{Mode, THINKING_PERIOD, Tetris};
pub(crate) use totals::{Totals, is_default};

pub(crate) fn plugin(app: &mut App) {
    app.game::<Tetris>()
        .incidents::<WellIncident>()
        .incidents::<RoyaleIncident>()
        .state::<Contender>("tetris.contender")
        .state::<Round>("tetris.round")
        .state::<Matrix>("tetris.matrix")
        .state::<Queue>("tetris.queue")
        .state::<queue::Dealer>("tetris.dealer")
        .state::<PieceState>("tetris.hand")
        .state::<handling::Handling>("tetris.handling")
        .state::<handling::HeldKeys>("tetris.fingers")
        .state::<Garbage>("tetris.garbage")
        .state::<garbage::Holes>("tetris.holes")
        .state::<Totals>("tetris.tally")
        .state::<Weightless>("tetris.weightless")
        .counts::<Counts>("tetris.counts")
        .systems(Phase::Decide, keys::read_inputs)
        .systems(Phase::Act, (play::bring_pieces, play::press_keys).chain())
        .systems(Phase::Move, play::lower_pieces)
        .systems(
            Phase::Judge,
            (play::deliver_garbage, rounds::judge_rounds).chain(),
        )
        .systems(
            Phase::Judge,
            (
                royale::deliver_attacks,
                royale::give_places,
                royale::take_tactics,
                royale::choose_targets,
            )
                .chain()
                .run_if(any_with_component::<Contender>),
        );
}
