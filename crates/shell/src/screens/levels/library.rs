//! Every set of a game's levels, as pictures, with a search.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use bevy::ui_widgets::{Activate, observe};
use sim::{DataFolder, LevelCard, Place, Way, counted};
use stage::Notice;
use stage::theme::{BAD, DIM, TEXT, number_text};

use super::doors::{Importer, Opened, spawn_buttons};
use super::index::Index;
use super::shelving::{
    CardRoom, FILLED_AT_A_TIME, beside_difficulty, picture, reading_order, remark, title,
};
use crate::flow::{Screen, Step};
use crate::stored::Me;
use crate::table::table_name;
use crate::widgets::{
    Dialog, Entered, InSight, Shape, across, sized_button, spawn_gallery_with_bar, text, text_page,
};
use crate::words::shorten;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Search>()
        .add_observer(open_set)
        .add_systems(OnEnter(Screen::Library), open)
        .add_systems(OnEnter(Screen::Journey), |mut search: ResMut<Search>| {
            search.words.clear()
        })
        .add_systems(
            Update,
            (fill_cards, finish_search)
                .run_if(in_state(Screen::Library))
                .in_set(Step::Screens),
        );
}

/// Enough for a code, which is imported if it is pasted here.
const LONGEST_SEARCH: usize = 1000;

#[derive(Resource, Default)]
struct Search {
    words: String,
    /// Whether it was made before all the sets had been read.
    is_partial: bool,
}

impl Search {
    fn finds(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        (self.words.to_lowercase().split_whitespace()).all(|word| text.contains(word))
    }

    /// The first level that fits, together with the title of its set.
    fn first_in(&self, set: &str, title: &str, index: &Index) -> Option<usize> {
        let fits =
            |level: &LevelCard| self.finds(&format!("{title} {} {}", level.title, level.author));
        let in_levels = || index.levels(set)?.as_ref().ok()?.iter().position(fits);
        self.finds(title).then_some(0).or_else(in_levels)
    }
}

#[derive(Component)]
struct SetCard(Place);

fn open(
    mut index: ResMut<Index>,
    mut search: ResMut<Search>,
    (folder, room): (Res<DataFolder>, CardRoom),
    mut commands: Commands,
) {
    let shape = &room.shape;
    let shelves = index.library.shelves(&folder);
    let is_again = std::mem::take(&mut search.is_partial);
    for (set, _) in shelves
        .iter()
        .filter(|it| it.is_own && !is_again)
        .flat_map(|it| &it.sets)
    {
        index.forget(set);
    }
    index.read_ahead(shelves.iter().flat_map(|it| &it.sets).map(|(set, _)| set));
    search.is_partial = index.is_reading() && !search.words.is_empty();

    let (bar, column) = spawn_gallery_with_bar(
        &mut commands,
        (Screen::Library, Screen::Journey),
        "Library",
        index.game.accent,
    );
    spawn_buttons(&mut commands, bar, Screen::Library, **shape);
    let (size, is_searching) = (shape.pick(18.0, 15.0, 15.0), !search.words.is_empty());
    let label = if is_searching {
        format!("Search: {}", shorten(&search.words, 14))
    } else {
        "Search".into()
    };
    let button = commands
        .spawn((
            sized_button(&label, shape.pick(18.0, 15.0, 14.0)),
            observe(ask),
        ))
        .id();
    commands.entity(bar).insert_child(0, button);

    let mut has_found = false;
    for shelf in shelves {
        let found = |(set, title): (String, String)| {
            Some((search.first_in(&set, &title, &index)?, set, title))
        };
        let sets: Vec<_> = shelf.sets.into_iter().filter_map(found).collect();
        if sets.is_empty() && is_searching {
            continue;
        }
        has_found = true;
        let about = if sets.is_empty() {
            shelf.advice.into()
        } else {
            counted(sets.len(), "set")
        };
        let heading = children![
            (text(shelf.title, size + 4.0, TEXT), across(0.0)),
            text(about, size - 1.0, DIM)
        ];
        commands.spawn((across(14.0), heading, ChildOf(column)));
        let titles: Vec<_> = sets.iter().map(|(.., title)| title.clone()).collect();
        for (card, (level, set, _)) in room
            .spawn(&mut commands, column, 4.0, &titles)
            .into_iter()
            .zip(sets)
        {
            commands.entity(card).insert(SetCard(Place { set, level }));
        }
    }
    if !has_found {
        let words = if search.is_partial {
            "Searching…"
        } else {
            "No set, level or author has that in its name."
        };
        commands.spawn((text(words, size, DIM), ChildOf(column)));
    }
}

fn finish_search(
    search: Res<Search>,
    index: Res<Index>,
    dialogs: Query<(), With<Dialog>>,
    mut next: ResMut<NextState<Screen>>,
) {
    if search.is_partial
        && !index.is_reading()
        && dialogs.is_empty()
        && matches!(*next, NextState::Unchanged)
    {
        next.set(Screen::Library);
    }
}

fn ask(_: On<Activate>, mut commands: Commands) {
    let take = |typed: On<Entered>,
                mut search: ResMut<Search>,
                mut importer: Importer,
                mut commands: Commands| {
        if !importer.import(&typed.text) {
            search.words.clone_from(&typed.text);
            commands.set_state(Screen::Library);
        }
    };
    let page = text_page("A set, a level or an author", "", LONGEST_SEARCH);
    commands.spawn((page, Dialog, DespawnOnExit(Screen::Library), observe(take)));
}

fn open_set(
    activated: On<Activate>,
    cards: Query<&SetCard>,
    index: Option<ResMut<Index>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let (Ok(SetCard(place)), Some(mut index)) = (cards.get(activated.entity), index) else {
        return;
    };
    if let Err(refusal) = index.read(&place.set) {
        notices.write(Notice(refusal));
    } else {
        commands.insert_resource(Opened(place.clone()));
        commands.set_state(Screen::LevelSet);
    }
}

/// Each is filled anew as its set is read, and again when a bot has tried it.
fn fill_cards(
    mut cards: Query<(Entity, &SetCard, &Name, &mut InSight, &UiGlobalTransform)>,
    (mut index, me, shape): (ResMut<Index>, Me, Res<Shape>),
    mut commands: Commands,
) {
    let (standing, mut filled) = (me.standing(index.game.name), 0);
    let in_order = cards
        .iter_mut()
        .sort_by_key::<&UiGlobalTransform, _>(reading_order);
    for (entity, SetCard(place), name, mut shown, _) in in_order {
        let (difficulty, levels) = (index.difficulty(&place.set, None), index.levels(&place.set));
        let known = Some(u32::from(levels.is_some()) + u32::from(difficulty.is_some()));
        if shown.0 == known || filled == FILLED_AT_A_TIME {
            continue;
        }
        (shown.0, filled) = (known, filled + 1);
        let mut card = commands.entity(entity);
        card.despawn_related::<Children>();
        match levels {
            None => card.with_child(title(name)),
            Some(Err(_)) => card.insert(children![
                title(name),
                text("It cannot be read. Select it to see why.", 14.0, BAD)
            ]),
            Some(Ok(levels)) => {
                let cleared = levels
                    .iter()
                    .filter(|it| standing.best_on(&it.key).is_some())
                    .count();
                let from_start = index.library.setup(
                    &Place {
                        level: 0,
                        ..place.clone()
                    },
                    Way::Play,
                );
                let best = standing.bests.get(&table_name(&from_start));
                let progress = match (cleared, best) {
                    (0, None) => "Not played yet".into(),
                    (_, None) => format!("{cleared} cleared"),
                    (_, Some(&best)) => format!("{cleared} cleared, best {}", number_text(best)),
                };
                let author = levels.iter().map(|it| &it.author).find(|it| !it.is_empty());
                card.insert(children![
                    picture(&levels[place.level.min(levels.len() - 1)], *shape),
                    title(name),
                    remark(&author.map_or(" ".into(), |author| format!("by {author}"))),
                    beside_difficulty(remark(&counted(levels.len(), "level")), difficulty),
                    remark(&progress),
                ])
            }
        };
    }
}
