//! A model in a seat: it observes, takes its likeliest action, and draws the odds.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use bevy::prelude::*;
use sim::{
    Catalogue, ChooseActions, Error, InMatch, Learner, Match, Phase, Tick, Ticks, Turn, files,
};

use super::error::MOST_BYTES;
use super::policy::Policy;
use crate::sketch::Sketch;

pub(crate) fn plugin(app: &mut App) {
    let choose = choose_actions.run_if(any_with_component::<Model>);
    app.init_resource::<Policies>()
        .add_systems(Tick, choose.in_set(Phase::Decide).in_set(ChooseActions));
}

/// With no more actions than this, all are drawn. Otherwise the likeliest few are.
const MOST_CHARTED: usize = 10;
const LIKELIEST_DRAWN: usize = 3;
/// Figures that changed more often could not be read.
const BETWEEN_DRAWINGS: Ticks = Ticks(12);

/// A seat's model. It is never saved.
#[derive(Component)]
#[require(Sketch)]
pub(crate) struct Model {
    policy: Arc<Policy>,
    until_step: Ticks,
    until_drawing: Ticks,
}

/// Those that have been read for each game, with the time at which each file was written.
#[derive(Resource, Default)]
struct Policies(HashMap<(&'static str, PathBuf), (Option<SystemTime>, Arc<Policy>)>);

/// Gives a seat the model in a file, and says how its learner is to act.
pub(crate) fn seat_model(
    seat: &mut EntityWorldMut,
    path: &Path,
    learner: &mut Learner,
) -> Result<(), Error> {
    let about = (seat.get()).and_then(|&InMatch(match_id)| seat.world().get::<Match>(match_id));
    let game = (seat.resource::<Catalogue>()).game(about.map_or("", |about| &about.game))?;
    let learning = *game
        .learning()
        .ok_or_else(|| Error::file(path, "this game seats no model"))?;
    let written = path.metadata().and_then(|it| it.modified()).ok();
    let (known, key) = (
        &mut seat.resource_mut::<Policies>().into_inner().0,
        (game.name, path.to_owned()),
    );
    let policy = match known.get(&key).filter(|(then, _)| *then == written) {
        Some((_, policy)) => policy.clone(),
        None => Policy::read(&files::read(path, MOST_BYTES)?, game.name, learning)
            .map_err(|cause| Error::file(path, cause))?
            .into(),
    };
    known.insert(key, (written, policy.clone()));
    (learner.controls, learner.step) = (policy.controls, policy.step);
    seat.insert(Model {
        policy,
        until_step: Ticks(0),
        until_drawing: Ticks(0),
    });
    Ok(())
}

/// It takes the whole world, since only the catalogue knows what a game's observation reads.
fn choose_actions(world: &mut World, models: &mut QueryState<(Entity, &mut Model)>) {
    let mut due = Vec::new();
    for (seat, mut model) in models.iter_mut(world) {
        model.until_step = model.until_step - Ticks(1);
        model.until_drawing = model.until_drawing - Ticks(1);
        due.extend((model.until_step == Ticks(0)).then(|| (seat, model.policy.clone())));
    }
    for (seat, policy) in due {
        choose_action(world, seat, &policy);
    }
}

fn choose_action(world: &mut World, seat: Entity, policy: &Policy) -> Option<()> {
    let controls = &policy.learning.controls[policy.controls];
    let mut mask = vec![controls.turns.is_none(); controls.actions];
    if let Some(turns) = controls.turns {
        ((turns.turn)(world, seat) == Turn::Ready).then_some(())?;
        (turns.mask)(world, seat, &mut mask);
    }
    let mut observation = vec![0.0; policy.learning.size()];
    (policy.learning.observe)(world, &[seat], &mut observation, &mut [0.0]);
    let odds = policy.odds(&observation, &mask);
    world.get_mut::<Learner>(seat)?.chosen = Some(odds.first()?.0 as u16);

    let mut model = world.get_mut::<Model>(seat)?;
    if controls.turns.is_none() {
        model.until_step = policy.step;
    }
    if model.until_drawing == Ticks(0) {
        model.until_drawing = BETWEEN_DRAWINGS;
        let drawn = if controls.actions <= MOST_CHARTED {
            odds.len()
        } else {
            LIKELIEST_DRAWN
        };
        let mark = |&(action, share): &(usize, f32)| {
            Some(((controls.mark)(world, seat, action, share)?, share))
        };
        *world.get_mut::<Sketch>(seat)? = Sketch::of_odds(odds.iter().take(drawn).filter_map(mark));
    }
    Some(())
}
