//! The levels of one set, as pictures.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use bevy::ui_widgets::observe;
use sim::{DataFolder, Place};

use super::choices::{Chosen, offer};
use super::doors::Opened;
use super::index::Index;
use super::shelving::{
    CardRoom, FILLED_AT_A_TIME, beside_difficulty, medals, name_of, picture, reading_order, remark,
    title,
};
use crate::flow::{Screen, Step};
use crate::stored::Me;
use crate::widgets::{FirstFocus, InSight, Shape, across, spawn_gallery};
use crate::words::{lap_text, shorten};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::LevelSet), open)
        .add_systems(
            Update,
            fill_cards
                .run_if(in_state(Screen::LevelSet))
                .in_set(Step::Screens),
        );
}

fn open(
    (opened, mut index): (Res<Opened>, ResMut<Index>),
    (folder, room): (Res<DataFolder>, CardRoom),
    mut commands: Commands,
) {
    let Place { set, level: first } = &opened.0;
    // The editor may have given it another name.
    let Ok(levels) = index.read(set) else {
        return commands.set_state(Screen::Library);
    };
    let mut sets = index
        .library
        .shelves(&folder)
        .into_iter()
        .flat_map(|it| it.sets);
    let name = sets
        .find(|(it, _)| it == set)
        .map_or("From elsewhere".into(), |(_, name)| name);
    let screens = (Screen::LevelSet, Screen::Library);
    let column = spawn_gallery(
        &mut commands,
        screens,
        &shorten(&name, 22),
        index.game.accent,
    );
    let names: Vec<_> = (levels.iter().enumerate())
        .map(|(number, level)| name_of(number, level))
        .collect();
    let cards = room.spawn(&mut commands, column, 3.0, &names);
    for (number, (card, level)) in cards.into_iter().zip(levels.iter()).enumerate() {
        let chosen = Chosen {
            place: Place {
                set: set.clone(),
                level: number,
            },
            level: level.clone(),
        };
        (commands.entity(card).insert((chosen, observe(offer))))
            .insert_if(FirstFocus, || number == *first);
    }
}

fn fill_cards(
    mut cards: Query<(Entity, &Chosen, &Name, &mut InSight, &UiGlobalTransform)>,
    (mut index, me, shape): (ResMut<Index>, Me, Res<Shape>),
    mut commands: Commands,
) {
    let mut filled = 0;
    for (entity, chosen, name, mut shown, _) in cards
        .iter_mut()
        .sort_by_key::<&UiGlobalTransform, _>(reading_order)
    {
        let difficulty = index.difficulty(&chosen.place.set, Some(chosen.place.level));
        let known = Some(difficulty.is_some().into());
        if shown.0 == known || filled == FILLED_AT_A_TIME {
            continue;
        }
        (shown.0, filled) = (known, filled + 1);
        let (level, best) = (&chosen.level, chosen.best(&index, &me));
        let author = if level.author.is_empty() {
            " ".into()
        } else {
            format!("by {}", level.author)
        };
        let progress = children![
            medals(&chosen.medals(&index, &me), 19.0),
            remark(&best.map_or(" ".into(), |best| lap_text(best.ticks))),
        ];
        commands
            .entity(entity)
            .despawn_related::<Children>()
            .insert(children![
                picture(level, *shape),
                title(name),
                remark(&author),
                beside_difficulty((across(4.0), Pickable::IGNORE, progress), difficulty),
            ]);
    }
}
