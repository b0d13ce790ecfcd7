//! The bots. One asks a question for each piece, picks from the answer, and steers there by keys.

mod choose;
mod outside;
mod perfect;
mod plan;
mod profile;
mod question;
mod side;
mod steer;
mod tactics;

use bevy::prelude::*;
use sim::{AddGame, Error, Options, Phase, Seats, Thinker, ensure};

pub(crate) use choose::position;
pub(crate) use plan::Plan;
pub(crate) use profile::Profile;
pub(crate) use side::{Side, SideItem};
pub(crate) use steer::{Aim, Target, key_of, press};

use crate::rules::{Contender, Tetris};
use question::PlacementQuestion;

pub(crate) fn plugin(app: &mut App) {
    app.game::<Tetris>()
        .thinker::<PlacementQuestion>("tetris.thinker")
        .memory::<Plan>("tetris.plan")
        .memory::<Aim>("tetris.aim")
        .systems(Phase::Decide, choose::choose_placements);
    // Our bots and outside ones both set an `Aim`, so steering comes after both.
    app.add_plugins((outside::plugin, plan::plugin));
    app.game::<Tetris>()
        .systems(Phase::Decide, steer::steer_pieces)
        .systems(
            Phase::Decide,
            tactics::choose_tactics.run_if(any_with_component::<Contender>),
        );
}

/// Gives a bot that has just taken a seat the pace that was asked for.
pub(crate) fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
    let pace = options.number("pps", profile::PACES)?;
    if let Some((mut profile, pace)) = seat.get_mut::<Profile>().zip(pace) {
        profile.pps = pace;
    }
    outside::seated(seat, options, pace)
}

/// Refuses a saved question that would take too long, or a plan off the board.
pub(crate) fn check_memories(world: &World, match_id: Entity) -> Result<(), String> {
    let seats = Seats::of(world, match_id);
    let sound = seats.iter().map(|&seat| world.entity(seat)).all(|seat| {
        seat.get::<Thinker<PlacementQuestion>>()
            .and_then(Thinker::question)
            .is_none_or(PlacementQuestion::is_sound)
            && seat.get::<Plan>().is_none_or(Plan::is_sound)
            && seat.get::<Aim>().is_none_or(Aim::is_sound)
    });
    ensure(sound, "a bot's memory is damaged")
}
