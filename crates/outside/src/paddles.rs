//! The protocol of Pong and Arkanoid: an observation out, an intent back. See `docs/protocols.md`.

use bevy::prelude::*;
use physics::PaddleIntent;
use serde::Deserialize;
use serde_json::{Value, json};
use sim::{AddGame, Delay, Elapsed, InMatch, Match, Phase, Rules, Seat, Ticks};

use crate::ending::OutsidePlugin;
use crate::fields::Fields;
use crate::guest::Guest;

const VERSION: u32 = 1;
const USUAL_EVERY: u32 = 4;
const LONGEST_EVERY: u32 = 1200;
const FIELDS: Fields = &[
    ("hello", &["protocol"]),
    ("intent", &["target", "fire", "every"]),
];

/// What a seat's player can see of a match, as the fields of an observation.
type Observe = fn(&World, Entity, Seat) -> Option<Value>;

/// Lets outside bots play the game with the rules `R`.
pub fn add_paddle_protocol<R: Rules>(app: &mut App, observe: Observe) {
    if !app.is_plugin_added::<OutsidePlugin>() {
        app.add_plugins(OutsidePlugin);
    }
    let decide = move |world: &mut World, guests: &mut Guests| {
        let seats = guests
            .iter(world)
            .map(|(entity, &seat, owner)| (entity, seat, owner.0));
        for (entity, seat, match_id) in seats.collect::<Vec<_>>() {
            if world.entity(match_id).contains::<R>() {
                converse(world, entity, seat, match_id, observe);
            }
        }
    };
    app.game::<R>()
        .systems(Phase::Decide, decide.run_if(any_with_component::<Guest>));
}

type Guests = QueryState<(Entity, &'static Seat, &'static InMatch), With<Guest>>;

/// How far the talk with a seat's bot has got.
#[derive(Component, Clone, Copy, Default)]
struct Talk {
    /// What it last asked for, which holds until its next answer.
    intent: PaddleIntent,
    every: u32,
    /// When it is next shown the match, unless it owes an answer.
    next: Option<Ticks>,
}

/// What a bot has asked for in each tick, on its way to the paddle. A bot that is answered late
/// cannot tell that from seeing late.
#[derive(Component, Default)]
struct Nerves(Delay<PaddleIntent>);

#[derive(Deserialize)]
struct Hello {
    protocol: u32,
}

#[derive(Deserialize)]
struct Answer {
    target: Option<f32>,
    #[serde(default)]
    fire: bool,
    every: Option<u32>,
}

/// One tick of the talk. It gives nothing while the bot has yet to say hello.
fn converse(
    world: &mut World,
    entity: Entity,
    seat: Seat,
    match_id: Entity,
    observe: Observe,
) -> Option<()> {
    let now = world.get::<Elapsed>(match_id)?.0;
    // A talk may be left from an earlier guest in the seat. One that is greeted has a farewell.
    let mut talk = match world.get::<Talk>(entity) {
        Some(&talk) if !world.get::<Guest>(entity)?.farewell.is_null() => talk,
        _ => {
            let about = world.get::<Match>(match_id)?.clone();
            greet(world.get_mut::<Guest>(entity)?.into_inner(), &about, seat)?;
            world.entity_mut(entity).insert(Nerves::default());
            Talk {
                next: Some(now),
                every: USUAL_EVERY,
                ..default()
            }
        }
    };
    if talk.next.take_if(|&mut next| now >= next).is_some() {
        let mut observation = observe(world, match_id, seat)?;
        (observation["type"], observation["tick"]) = (json!("observation"), json!(now));
        world.get_mut::<Guest>(entity)?.send(&observation);
    }
    if talk.next.is_none()
        && let Some(answer) = world
            .get_mut::<Guest>(entity)?
            .answer::<Answer>(&["intent"])
    {
        talk.intent = PaddleIntent {
            fire: answer.fire,
            ..answer.target.map(PaddleIntent::toward).unwrap_or_default()
        };
        talk.every = answer.every.unwrap_or(talk.every).clamp(1, LONGEST_EVERY);
        talk.next = Some(now + Ticks(talk.every));
    }
    let reaction = world.get::<Guest>(entity)?.reaction();
    let intent = reaction.delay(&mut world.get_mut::<Nerves>(entity)?.0, talk.intent);
    world
        .entity_mut(entity)
        .insert((talk, intent.unwrap_or_default()));
    Some(())
}

fn greet(guest: &mut Guest, about: &Match, seat: Seat) -> Option<()> {
    guest.expect_fields(FIELDS);
    if guest.is_stranger() {
        let Hello { protocol } = guest.answer(&["hello"])?;
        if protocol != VERSION {
            guest.fail(&format!(
                "it speaks protocol {protocol}, and this arcade speaks {VERSION}"
            ));
        }
    }
    guest.send(&json!({
        "type": "start",
        "protocol": VERSION,
        "game": about.game,
        "mode": about.mode,
        "seat": seat,
    }));
    guest.farewell = json!({"type": "end"});
    guest.hears_points = true;
    Some(())
}
