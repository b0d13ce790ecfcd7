//! Taking a bot's seat, handing yours to one, and asking one for hints.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use sim::{Clock, Error, Occupant, Options, Player, advise, take_seat};
use stage::theme::{DIM, TEXT};
use stage::{Notice, View};
use tape::change_seat;

use super::{HUMAN, Moment, Table, go_on, mark_helped};
use crate::Step;
use crate::input::Hotkey;
use crate::screens::{Screen, go};
use crate::stored::{Settings, me};
use crate::ui::{Menu, OrTell, Page, Row, heading, label_of, panel, shorten, text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Vacant), ask_who_sits)
        .add_systems(
            Update,
            (
                swap_own_seat.run_if(input_just_pressed(Hotkey::OwnSeat)),
                swap_other_seat.run_if(input_just_pressed(Hotkey::OtherSeat)),
                toggle_hints.run_if(input_just_pressed(Hotkey::Hint)),
            )
                .run_if(in_state(Moment::Running))
                .in_set(Step::Screens),
        );
}

impl Table {
    /// Gives a seat to someone, on the record.
    pub(super) fn seat(&self, world: &mut World, index: usize, occupant: &Occupant) {
        let Some(&seat) = self.seats(world).get(index) else {
            return;
        };
        let (options, name) = (self.options(world, index), self.name(world, index));
        let change = |world: &mut World| -> Result<(), Error> {
            take_seat(world, seat, occupant, &options)?;
            if *occupant == Occupant::Human {
                world.entity_mut(seat).insert(Player {
                    name,
                    ..occupant.player()
                });
                if let Some(Occupant::Bot(adviser)) = self.best_bot(world).filter(|_| self.hinting)
                {
                    advise(world, seat, &adviser)?;
                }
            }
            Ok(())
        };
        change_seat(world, seat, change).or_tell(world);
    }

    /// A seat that nobody is in.
    pub(super) fn vacancy(&self, world: &World) -> Option<usize> {
        self.seats(world)
            .into_iter()
            .position(|seat| Occupant::of(world, seat).is_none())
    }

    /// A seat's own settings, over the player's handling.
    fn options(&self, world: &World, index: usize) -> Options {
        let mut options = me(world)
            .handling
            .get(self.known.name)
            .cloned()
            .unwrap_or_default();
        self.setup.seats[index]
            .options
            .iter()
            .for_each(|(name, value)| options.set(name, value));
        options
    }

    /// What a person in a seat is called.
    fn name(&self, world: &World, index: usize) -> String {
        let is_alone = self
            .setup
            .seats
            .iter()
            .filter(|seat| seat.player == HUMAN)
            .count()
            < 2;
        match world.resource::<Settings>().player.as_str() {
            "" if index == self.own && is_alone => "You".into(),
            name if index == self.own && !name.is_empty() => name.into(),
            _ => format!("Player {}", index + 1),
        }
    }

    fn best_bot(&self, world: &World) -> Option<Occupant> {
        self.known
            .occupant(self.known.ladder().last()?, world.resource())
            .ok()
    }

    /// Puts a person in a bot's seat, or a bot in a person's.
    fn swap(&mut self, world: &mut World, index: usize) {
        let Some(leaving) = self
            .seats(world)
            .get(index)
            .and_then(|&seat| Occupant::of(world, seat))
        else {
            return;
        };
        let coming = match leaving {
            Occupant::Human => self.benched[index].take().or_else(|| self.best_bot(world)),
            bot => {
                self.benched[index] = Some(bot);
                // The clock is set for a person again. One that was hurried needs a countdown.
                let is_steady = world
                    .get::<Clock>(self.game)
                    .is_some_and(|clock| clock.speed <= 1.0 && !clock.paused);
                go_on(
                    world,
                    if is_steady {
                        Moment::Running
                    } else {
                        Moment::Countdown
                    },
                );
                Some(Occupant::Human)
            }
        };
        coming
            .iter()
            .for_each(|occupant| self.seat(world, index, occupant));
    }
}

fn swap_own_seat(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let own = table.own;
        table.swap(world, own);
    });
    mark_helped(world);
}

/// Someone who plays a bot cannot take its seat as well.
fn swap_other_seat(world: &mut World) {
    let table = world.resource::<Table>();
    let (other, people) = (table.own ^ 1, table.people(world));
    let is_a_persons = table
        .setup
        .seats
        .get(other)
        .map(|seat| seat.player == HUMAN);
    if is_a_persons.is_some_and(|is_a_persons| is_a_persons || people.is_empty()) {
        world.resource_scope(|world, mut table: Mut<Table>| {
            if is_a_persons == Some(false) {
                table.own = other;
            }
            table.swap(world, other);
        });
        mark_helped(world);
    }
}

fn toggle_hints(world: &mut World, views: &mut QueryState<&mut View>) {
    if world.resource::<Table>().people(world).is_empty() {
        return;
    }
    let hinting = world.resource_scope(|world, mut table: Mut<Table>| {
        table.hinting = !table.hinting;
        table.reseat_people(world);
        views
            .iter_mut(world)
            .for_each(|mut view| view.mind = table.hinting);
        table.hinting
    });
    if hinting {
        world.write_message(Notice("Hints are on, so this match sets no record".into()));
        mark_helped(world);
    }
}

fn ask_who_sits(world: &mut World) {
    let table = world.resource::<Table>();
    let (Some(index), accent) = (table.vacancy(world), table.known.accent) else {
        return go_on(world, Moment::Countdown);
    };
    let was = world
        .get::<Player>(table.seats(world)[index])
        .map_or("", |player| &player.name);
    let question = (
        text(
            format!("An outside bot was here: {}", shorten(was, 60)),
            17.0,
            DIM,
        ),
        text("Who takes its seat?", 20.0, TEXT),
    );
    let rows = move |world: &World| {
        let players = world
            .resource::<Table>()
            .known
            .bot_names(world.resource())
            .into_iter()
            .chain([HUMAN.into()]);
        players
            .map(|player| {
                Row::button(label_of(&player), move |world| {
                    fill_vacancy(world, index, &player)
                })
            })
            .collect()
    };
    let menu = Menu::new(accent, rows, go(Screen::Home)).leaving(80.0);
    world.spawn((
        Page,
        DespawnOnExit(Moment::Vacant),
        children![(
            panel(440.0),
            children![heading("Empty seat", accent), question.0, question.1, menu]
        )],
    ));
}

fn fill_vacancy(world: &mut World, index: usize, player: &str) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        if let Some(occupant) = table
            .known
            .occupant(player, world.resource())
            .or_tell(world)
        {
            table.setup.seats[index].player = player.into();
            table.seat(world, index, &occupant);
        }
    });
    mark_helped(world);
    go_on(world, Moment::Vacant);
}
