//! Keeps the [`Client`] going on every screen, and acts on its news.

use bevy::prelude::*;
use net::{Client, News, Visit};
use sim::{Outcome, Setup, capitalised};
use stage::{Closing, Notice};
use tape::{Recording, Replay};

use crate::calendar::now;
use crate::flow::{OrTell, Screen, Step, go};
use crate::screens::rehearsals::Rehearsals;
use crate::stored::{Disk, Kept, Settings, me};
use crate::table::{Online, sit_online};
use crate::widgets::{ACCENT, Dialog, List, Row, dialog};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Closing>, mut commands: Commands| commands.queue(keep_unfinished))
        .add_systems(
            RunFixedMainLoop,
            follow_room.run_if(resource_exists::<Visiting>),
        )
        .add_systems(OnEnter(Screen::Home), leave)
        .add_systems(Last, leave.run_if(on_message::<AppExit>))
        .add_systems(
            Update,
            explain
                .run_if(resource_exists::<Mishap>)
                .run_if(in_state(Screen::Online).or_else(in_state(Screen::Room)))
                .run_if(not(crate::flow::is_leaving))
                .in_set(Step::Screens),
        );
}

/// It exists as long as the [`Client`] does.
#[derive(Resource)]
pub(super) struct Visiting {
    /// The set-up that the room was last offered from here.
    pub offered: Option<Setup>,
    /// When the latest match began, which names its replay.
    date: String,
    listener: Box<dyn Fn(&News) + Send + Sync>,
}

/// What has gone wrong, until the player is back on a screen that can say so.
#[derive(Resource)]
struct Mishap(String);

/// Has the window open on the room of a `client`, which was made for this `visit`. The `listener`
/// gets all its news. Call it before the shell is added.
pub fn start_in_room(
    app: &mut App,
    client: Client,
    visit: &Visit,
    listener: impl Fn(&News) + Send + Sync + 'static,
) {
    arrive(app.world_mut(), client, visit, Box::new(listener));
    app.add_systems(PostStartup, |world: &mut World| go(world, Screen::Room));
}

/// Opens a room or joins one, or says why not.
pub(super) fn visit(visit: Visit) -> impl Command {
    move |world: &mut World| {
        let games = &world.resource::<Rehearsals>().0;
        if let Some(client) = Client::new(world, games, visit.clone()).or_tell(world) {
            arrive(world, client, &visit, Box::new(|_| {}));
            go(world, Screen::Room);
        }
    }
}

fn arrive(
    world: &mut World,
    client: Client,
    visit: &Visit,
    listener: Box<dyn Fn(&News) + Send + Sync>,
) {
    world.insert_non_send(client);
    world.insert_resource(Visiting {
        offered: visit.setup().cloned(),
        date: String::new(),
        listener,
    });
}

pub(super) fn leave(world: &mut World) {
    keep_unfinished(world);
    world.remove_resource::<Visiting>();
    if let Some(client) = world.remove_non_send::<Client>() {
        client.leave();
    }
}

/// Puts the room's match on the table, if there is one.
pub(super) fn show_match(world: &mut World) {
    if let Some(mut client) = world.remove_non_send::<Client>() {
        client
            .show(world)
            .and_then(|match_id| sit_online(world, match_id));
        world.insert_non_send(client);
    }
}

fn follow_room(world: &mut World) {
    let Some(mut client) = world.remove_non_send::<Client>() else {
        return;
    };
    if client.name.is_empty() {
        client
            .name
            .clone_from(&world.resource::<Kept<Settings>>().player);
    }
    if let Some(offer) = &client.room().offer {
        client.handling = me(world).handling_of(&offer.game);
    }
    let all = client.update(world, world.resource::<Time<Real>>().delta());
    let is_needed = client.plays();
    world.insert_non_send(client);
    for news in all {
        world
            .get_resource::<Visiting>()
            .inspect(|it| (it.listener)(&news));
        act_on(world, news);
    }
    // The others would wait for a player who was anywhere else.
    if is_needed {
        show_match(world);
    }
}

fn act_on(world: &mut World, news: News) {
    let screen = *world.resource::<State<Screen>>().get();
    let mut shown = world.query_filtered::<Has<Outcome>, With<Online>>();
    let (is_shown, is_unfinished) = (
        shown.iter(world).next().is_some(),
        shown.iter(world).any(|is_over| !is_over),
    );
    match news {
        News::Dealt => {
            world.resource_mut::<Visiting>().date = now();
            if screen == Screen::Room || is_shown {
                show_match(world);
            }
        }
        News::Ended(replay) => {
            let date = keep(world, *replay);
            for mut recording in world
                .query_filtered::<&mut Recording, With<Online>>()
                .iter_mut(world)
            {
                recording.notes.date.clone_from(&date);
            }
            if is_unfinished {
                go(world, Screen::Room);
            }
        }
        News::Stopped(why, replay) => {
            let kept = replay
                .map(|it| keep(world, *it))
                .map_or("", |_| " The match so far is among your replays.");
            world.insert_resource(Mishap(format!("{}.{kept}", capitalised(&why))));
            if is_unfinished {
                go(world, Screen::Room);
            }
        }
        News::Closed(why) => {
            leave(world);
            let words = format!("{}.", capitalised(&why));
            world.get_resource_or_insert_with(|| Mishap(words));
            if screen == Screen::Room || is_unfinished {
                go(world, Screen::Online);
            }
        }
        News::Trouble(words) => _ = world.write_message(Notice(capitalised(&words))),
        _ => {}
    }
}

fn keep_unfinished(world: &mut World) {
    if let Some(replay) = world.get_non_send::<Client>().and_then(Client::unfinished) {
        keep(world, replay);
    }
}

/// Gives the date that it is kept under.
fn keep(world: &mut World, mut replay: Replay) -> String {
    let begun = world.get_resource::<Visiting>().map(|it| it.date.clone());
    let date = begun.filter(|it| !it.is_empty()).unwrap_or_else(now);
    replay.head.notes.date.clone_from(&date);
    let write = |In(replay), mut disk: Disk| _ = disk.keep_replay(replay);
    world.run_system_cached_with(write, replay).ok();
    date
}

fn explain(mishap: Res<Mishap>, screen: Res<State<Screen>>, mut commands: Commands) {
    let rows = List::new(|| vec![Row::back("OK")]);
    commands.spawn((
        dialog("Online", ACCENT, &mishap.0, rows),
        Dialog,
        DespawnOnExit(*screen.get()),
    ));
    commands.remove_resource::<Mishap>();
}
