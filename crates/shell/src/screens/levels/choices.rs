//! What can be done with one level: a panel over the map or the set, with its medals.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{DataFolder, LevelCard, Place, TimeToBeat, Way};
use stage::theme::{DIM, TEXT};
use stage::{CopyText, link_to};

use super::doors::{Importer, start_at};
use super::index::Index;
use super::shelving::{medal, name_of};
use crate::flow::Screen;
use crate::screens::own;
use crate::stored::{LevelBest, Me};
use crate::widgets::{Dialog, List, Row, Scene, Shape, across, dialog_with, down, text};
use crate::words::{label_of, lap_text, medal_texts, shorten};

/// On a level's card, and on its panel.
#[derive(Component, Clone)]
pub(super) struct Chosen {
    pub place: Place,
    pub level: LevelCard,
}

impl Chosen {
    pub(super) fn to_beat(&self, index: &Index) -> Option<&'static TimeToBeat> {
        let journey = index.library.journey();
        journey
            .times()
            .nth(self.place.level)
            .filter(|_| self.place.set == journey.set)
    }

    pub(super) fn best(&self, index: &Index, me: &Me) -> Option<LevelBest> {
        me.standing(index.game.name).best_on(&self.level.key)
    }

    pub(super) fn medals(&self, index: &Index, me: &Me) -> Vec<bool> {
        LevelBest::medals(self.best(index, me), self.to_beat(index))
    }
}

/// The observer of a level's card.
pub(super) fn offer(
    activated: On<Activate>,
    cards: Query<&Chosen>,
    (index, me): (Res<Index>, Me),
    (screen, shape): (Res<State<Screen>>, Res<Shape>),
    mut commands: Commands,
) {
    let Ok(chosen) = cards.get(activated.entity) else {
        return;
    };
    let (won, asks) = (
        chosen.medals(&index, &me),
        medal_texts(chosen.to_beat(&index)),
    );
    let size = shape.pick(17.0, 14.0, 15.0);
    let line = |(number, asks): (usize, String)| {
        let ink = if won[number] { TEXT } else { DIM };
        (
            across(6.0),
            children![
                medal(number, won[number], size + 6.0),
                text(asks, size, ink)
            ],
        )
    };
    let best = chosen
        .best(&index, &me)
        .map(|best| text(format!("Your best: {}", lap_text(best.ticks)), size, TEXT));
    let lines = (
        SpawnIter(Vec::from_iter(asks.into_iter().enumerate().map(line)).into_iter()),
        SpawnIter(best.into_iter()),
    );
    let picture = Node {
        width: px(shape.pick(182, 98, 119)),
        height: px(shape.pick(130, 70, 85)),
        flex_shrink: 0.0,
        border_radius: BorderRadius::all(px(7)),
        ..default()
    };
    let about = children![
        (Scene::of(&chosen.level), picture),
        (down(shape.pick(5.0, 0.0, 2.0)), Children::spawn(lines))
    ];
    let title = shorten(&name_of(chosen.place.level, &chosen.level), 24);
    let panel = dialog_with(
        &title,
        index.game.accent,
        (across(14.0), about),
        List::new(rows),
    );
    commands.spawn((panel, Dialog, chosen.clone(), DespawnOnExit(*screen.get())));
}

fn rows(
    chosen: Single<&Chosen, With<Dialog>>,
    index: Res<Index>,
    folder: Res<DataFolder>,
    screen: Res<State<Screen>>,
) -> Vec<Row> {
    let start = |label: &str, way| {
        let place = chosen.place.clone();
        Row::button(
            label,
            move |_: On<Activate>, index: Res<Index>, mut commands: Commands| {
                commands.queue(start_at(&index.game, place.clone(), way))
            },
        )
    };
    let copy = |label, what, text: String| {
        Row::button(label, move |_: On<Activate>, mut commands: Commands| {
            commands.trigger(CopyText {
                what,
                text: text.clone(),
            })
        })
    };
    let mut shelves = index.library.shelves(&folder).into_iter();
    let shelf = shelves.find(|shelf| shelf.sets.iter().any(|(set, _)| *set == chosen.place.set));
    let is_own = shelf.as_ref().is_some_and(|shelf| shelf.is_own);
    let (place, back) = (
        chosen.place.clone(),
        if is_own {
            *screen.get()
        } else {
            Screen::Library
        },
    );
    let edit = move |_: On<Activate>, index: Res<Index>, mut commands: Commands| {
        commands.queue(own::open_on(
            index.library.editor(),
            Some(place.clone()),
            back,
        ))
    };
    let (code, link) = (
        chosen.level.content.code(),
        link_to(index.game.name, &chosen.level.content.link()),
    );
    let kept = code.clone();
    let keep = move |_: On<Activate>, mut importer: Importer| _ = importer.import(&kept);

    let mut rows =
        vec![start("Play", Way::Play).about("From this level on, for as long as your lives last.")];
    rows.extend(chosen.to_beat(&index).map(|time| {
        start(
            &format!("Race {}'s ghost", label_of(&time.bot)),
            Way::ChaseGhost,
        )
        .about("The same, beside the paddle that set the time.")
    }));
    rows.extend([
        start("Race a bot", Way::Race).about("Side by side, against a bot as strong as you."),
        start("Watch", Way::Watch).about("See how the best bot does it."),
        Row::button(
            if is_own {
                "Edit"
            } else {
                "Copy into the editor"
            },
            edit,
        ),
    ]);
    rows.extend(
        shelf
            .is_none()
            .then(|| Row::button("Keep it in your library", keep)),
    );
    rows.extend([
        copy("Share its code", "code", code).about("A friend pastes it under Levels."),
        copy("Share a link", "link", link).about("A friend opens it, or pastes it under Levels."),
    ]);
    rows
}
