//! What a result offers to do next. The first button is the likeliest, and has the focus.

use bevy::ecs::system::IntoObserverSystem;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Opponent, Place};
use tape::Replay;

use crate::calendar::Day;
use crate::flow::{Screen, Step};
use crate::input::Signal;
use crate::screens::draft::set_up;
use crate::screens::opponents::take_on;
use crate::screens::{coach, daily, levels, online, race, tour, viewer};
use crate::stored::{Disk, Me};
use crate::table::{self, Lent, Online, Show, Table};
use crate::widgets::{Leads, Tips, button_bar, sized_button, wide_button};
use crate::words::label_of;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, press_in_time.in_set(Step::Screens));
}

const SECONDS_TO_GO_ON: f32 = 8.0;
/// After so many losses in a row, an easier opponent is offered too.
const LOSSES_TO_STEP_BACK: i32 = 3;

/// The kind of match that has ended.
#[derive(Clone, Copy)]
pub(super) enum Ended<'a> {
    Daily {
        day: Day,
        has_made_par: bool,
    },
    Against {
        opponent: &'a Opponent,
        has_won: bool,
    },
    Watched {
        is_show: bool,
    },
    InTournament {
        is_watched: bool,
    },
    /// In a room, where one `has_seat` in the next match or not.
    Online {
        has_seat: bool,
    },
    /// It has ended on a level, from which a lone person who has lost can go on.
    OnLevel {
        place: &'a Place,
        can_go_on: bool,
    },
    /// Against the clock, by someone who has a best to race.
    Run,
    Other,
}

/// A button's label, and what gives it its observer.
type Offer = (String, Box<dyn FnOnce(&mut EntityCommands)>);

fn offer<M>(label: impl Into<String>, chosen: impl IntoObserverSystem<Activate, (), M>) -> Offer {
    (label.into(), Box::new(|button| _ = button.observe(chosen)))
}

fn command<C: Command>(
    label: impl Into<String>,
    make: impl Fn(&Table) -> C + Send + Sync + 'static,
) -> Offer {
    offer(
        label,
        move |_: On<Activate>, table: Res<Table>, mut commands: Commands| {
            commands.queue(make(&table))
        },
    )
}

fn offers(ended: Ended, table: &Table, me: &Me) -> Vec<Offer> {
    let (game, standing) = (&table.game, me.standing(table.game.name));
    let again = |label| command(label, |_| table::start_again);
    let change = || {
        command("Set-up", |table| {
            set_up(table.game.clone(), Some(table.setup.clone()))
        })
    };
    let meet = |words: &str, opponent: &Opponent| {
        let bot = opponent.bot.clone();
        command(format!("{words} {}", label_of(&bot)), move |table| {
            take_on(table.game.clone(), bot.clone())
        })
    };
    match ended {
        Ended::Daily { day, has_made_par } => {
            let copy = move |_: On<Activate>, table: Res<Table>, me: Me, mut commands: Commands| {
                if let Some(copy) =
                    daily::copy_result(&table.game, day, me.standing(table.game.name))
                {
                    commands.trigger(copy);
                }
            };
            let page = command("Daily", move |table| {
                daily::open_day(table.game.clone(), day, false)
            });
            let mut offers = vec![again("Try again"), page];
            if standing.dailies.contains_key(&day) {
                offers.insert(usize::from(!has_made_par), offer("Copy my result", copy));
            }
            offers
        }
        Ended::Against { opponent, has_won } => {
            let opponents = &game.tour().opponents;
            let place = opponents
                .iter()
                .position(|it| it.bot == opponent.bot)
                .unwrap_or(0);
            let is_stuck = standing.against(&opponent.bot).run <= -LOSSES_TO_STEP_BACK;
            let is_open = has_won && place < standing.frontier(game.tour());
            let next = opponents
                .get(place + 1)
                .filter(|_| is_open)
                .map(|it| meet("Next:", it));
            let easier = opponents[..place]
                .last()
                .filter(|_| is_stuck)
                .map(|it| meet("Warm up with", it));
            let back = if me.is_touring {
                offer("Tour", tour::show(game.clone()))
            } else {
                change()
            };
            [next, Some(again("Rematch")), easier, Some(back)]
                .into_iter()
                .flatten()
                .collect()
        }
        Ended::OnLevel { place, can_go_on } => {
            let (here, there) = (place.clone(), place.clone());
            let go_on = command(
                format!("Go on from level {}", place.level + 1),
                move |table| levels::go_on_from(table, here.clone()),
            );
            let all = command("Levels", move |table| {
                levels::go_to(table.game.clone(), there.clone())
            });
            let offers = [all, again("Rematch"), change()];
            can_go_on
                .then_some(go_on)
                .into_iter()
                .chain(offers)
                .collect()
        }
        Ended::Watched { .. } if table.setup.seats.len() == 2 => {
            let another = command("Next pair", |table| table::start_show(table.game.clone()));
            vec![another, again("Rematch"), change()]
        }
        Ended::InTournament { .. } => {
            let back =
                |_: On<Activate>, mut commands: Commands| commands.set_state(Screen::Tournament);
            vec![offer("Back to the tournament", back)]
        }
        Ended::Online { has_seat } => {
            let room = offer(
                "Back to the room",
                |_: On<Activate>, mut commands: Commands| commands.set_state(Screen::Room),
            );
            let rematch = has_seat.then(|| offer("Rematch", online::ask_for_rematch));
            rematch.into_iter().chain([room]).collect()
        }
        Ended::Run => {
            let race = command("Race my best", |table| race::start(table.setup.clone()));
            vec![again("Rematch"), race, change()]
        }
        Ended::Watched { .. } | Ended::Other => vec![again("Rematch"), change()],
    }
}

pub(super) fn spawn_offers(side: &mut ChildSpawnerCommands, ended: Ended, table: &Table, me: &Me) {
    let mut offers = offers(ended, table, me);
    let (label, wire) = offers.remove(0);
    let mut first = side.spawn(sized_button(&label, 22.0));
    wire(&mut first);
    if let Ended::Watched { is_show: true } | Ended::InTournament { is_watched: true } = ended {
        first.insert(PressesItself(Timer::from_seconds(
            SECONDS_TO_GO_ON,
            TimerMode::Once,
        )));
    }
    side.spawn(button_bar()).with_children(|bar| {
        for (label, wire) in offers {
            wire(&mut bar.spawn(wide_button(&label, 16.0)));
        }
        let review = table
            .game
            .coaching()
            .map(|_| ("Review", coach::review as Look));
        for (label, look) in review
            .into_iter()
            .chain([("Highlights", highlights as Look), ("Replay", replay)])
        {
            let open = move |_: On<Activate>, mut commands: Commands| {
                commands.queue(move |world: &mut World| look_back(world, look))
            };
            bar.spawn((wide_button(label, 16.0), observe(open)));
        }
        if !matches!(ended, Ended::Online { .. }) {
            bar.spawn((wide_button("Menu", 16.0), Leads(Screen::Home)));
        }
    });
}

/// Opens a screen for a replay, which leads back to another.
type Look = fn(&mut World, &Replay, Screen);

fn replay(world: &mut World, replay: &Replay, back: Screen) {
    viewer::watch(world, replay, back);
}

fn highlights(world: &mut World, replay: &Replay, back: Screen) {
    if viewer::watch(world, replay, back) {
        viewer::show_only_highlights(world);
    }
}

/// Where going back from a result leads.
pub(super) fn way_back(is_lent: bool, is_online: bool) -> Screen {
    match (is_lent, is_online) {
        (true, _) => Screen::Tournament,
        (_, true) => Screen::Room,
        _ => Screen::Home,
    }
}

/// A show that is worth seeing again is worth keeping.
fn look_back(world: &mut World, look: Look) {
    let match_id = world.resource::<Table>().match_id;
    let back = way_back(
        world.get::<Lent>(match_id).is_some(),
        world.get::<Online>(match_id).is_some(),
    );
    if let Some(replay) = Replay::of(world, match_id) {
        look(world, &replay, back);
        if world.get::<Show>(match_id).is_some() {
            let keep = |In(replay), mut disk: Disk| _ = disk.keep_replay(replay);
            world.run_system_cached_with(keep, replay).ok();
        }
    }
}

/// On a button that is pressed after a while, unless the watcher does something else.
#[derive(Component)]
struct PressesItself(Timer);

fn press_in_time(
    time: Res<Time>,
    buttons: Query<(Entity, &mut PressesItself, &Name)>,
    mut signals: MessageReader<Signal>,
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    let is_stirred = signals.read().filter(|it| it.is_press()).count() > 0;
    for (entity, mut press, label) in buttons {
        if is_stirred {
            commands.entity(entity).remove::<PressesItself>();
        } else if press.0.tick(time.delta()).just_finished() {
            commands.trigger(Activate { entity });
        } else {
            tips.remark(&format!("{label} in {}", press.0.remaining_secs().ceil()));
        }
    }
}
