//! A new tournament: its game, its kind, and who plays.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{
    Catalogue, Format, Game, RIVAL, SeatSetup, Setup, TICKS_PER_SECOND, Ticks, Tournament, counted,
    fresh_seed,
};
use stage::theme::{DIM, LINE, TEXT};
use stage::{Mood, Notice};

use crate::arena;
use crate::flow::{Screen, Step};
use crate::screens::offers::Offers;
use crate::widgets::{
    ACCENT, FirstFocus, Picture, Shape, across, button_bar, card, sized_button, spawn_gallery, text,
};
use crate::words::{HUMAN, label_of, name_on_screen, points_text, shorten};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Entries), open).add_systems(
        Update,
        show_choices
            .run_if(resource_exists_and_changed::<Entries>)
            .in_set(Step::Present),
    );
}

const USUAL_PLAYERS: usize = 8;
const MOST_PLAYERS: usize = 16;
/// As `arcade tournament` has it.
const LIMIT: Ticks = Ticks(3600 * TICKS_PER_SECOND);

/// Each kind's label, format and matches for a pair.
const KINDS: [(&str, Format, u64); 3] = [
    ("League", Format::League, 2),
    ("Cup", Format::KnockOut, 1),
    ("Cup, best of 3", Format::KnockOut, 3),
];

#[derive(Resource)]
struct Entries {
    game: Arc<Game>,
    kind: usize,
    players: Vec<String>,
}

impl Entries {
    /// Neighbours from the middle of the tour, where matches are close.
    fn usual(game: Arc<Game>, kind: usize) -> Self {
        let opponents = &game.tour().opponents;
        let middle = opponents
            .iter()
            .skip(opponents.len().saturating_sub(USUAL_PLAYERS) / 2);
        let players = middle
            .take(USUAL_PLAYERS)
            .map(|it| it.bot.clone())
            .collect();
        Self {
            game,
            kind,
            players,
        }
    }

    fn summary(&self) -> String {
        let (count, (_, format, _)) = (self.players.len(), KINDS[self.kind]);
        let players = counted(count, "player");
        match format {
            _ if count < 2 => "Choose two players or more.".into(),
            Format::League => format!(
                "{players}, who all meet twice: {} matches.",
                count * (count - 1)
            ),
            _ => format!("{players}. Whoever loses a tie is out."),
        }
    }
}

/// On what is lit while something is chosen.
#[derive(Component, Clone)]
enum Choice {
    Game(&'static str),
    Kind(usize),
    Player(String),
}

#[derive(Component)]
struct Summary;

fn open(
    entries: Option<ResMut<Entries>>,
    (catalogue, offers, shape): (Res<Catalogue>, Offers, Res<Shape>),
    mut commands: Commands,
) {
    let games: Vec<_> = catalogue
        .games()
        .iter()
        .filter(|it| it.usual_mode(2).is_ok())
        .collect();
    let last = games
        .iter()
        .find(|it| it.name == offers.me.last_game)
        .or(games.first());
    let game = match (entries, last) {
        (Some(mut entries), _) => {
            entries.set_changed();
            entries.game.clone()
        }
        (None, Some(&game)) => {
            commands.insert_resource(Entries::usual(game.clone(), 0));
            game.clone()
        }
        (None, None) => return commands.set_state(Screen::Home),
    };
    let area = spawn_gallery(
        &mut commands,
        (Screen::Entries, Screen::Home),
        "New tournament",
        ACCENT,
    );
    let line = Node {
        justify_content: JustifyContent::Start,
        column_gap: px(18),
        ..button_bar()
    };
    commands
        .spawn((line.clone(), ChildOf(area)))
        .with_children(|line| {
            line.spawn(across(6.0)).with_children(|bar| {
                for &game in &games {
                    let (chosen, label) =
                        (game.clone(), option(game.title, Choice::Game(game.name)));
                    let choose =
                        move |_: On<Activate>, entries: Res<Entries>, mut commands: Commands| {
                            commands.insert_resource(Entries::usual(chosen.clone(), entries.kind));
                            commands.set_state(Screen::Entries);
                        };
                    bar.spawn((label, observe(choose)));
                }
            });
            line.spawn(across(6.0)).with_children(|bar| {
                for (kind, (label, ..)) in KINDS.into_iter().enumerate() {
                    let choose =
                        move |_: On<Activate>, mut entries: ResMut<Entries>| entries.kind = kind;
                    bar.spawn((option(label, Choice::Kind(kind)), observe(choose)));
                }
            });
        });
    let go = children![
        (sized_button("Start", 22.0), FirstFocus, observe(start)),
        (Summary, text("", shape.pick(18.0, 16.0, 16.0), TEXT))
    ];
    commands.spawn((across(14.0), ChildOf(area), go));

    let grid = Node {
        display: Display::Grid,
        grid_template_columns: vec![RepeatedGridTrack::minmax(
            GridTrackRepetition::AutoFill,
            MinTrackSizingFunction::Px(shape.pick(132.0, 104.0, 104.0)),
            MaxTrackSizingFunction::Fraction(1.0),
        )],
        ..button_bar()
    };
    let grid = commands.spawn((grid, ChildOf(area))).id();
    for player in offers
        .players(&game, false)
        .into_iter()
        .filter(|it| it != RIVAL)
    {
        commands.spawn((entrant(&game, player, &offers, *shape), ChildOf(grid)));
    }
}

fn option(label: &str, choice: Choice) -> impl Bundle + use<> {
    let node = Node {
        min_height: px(44),
        padding: UiRect::horizontal(px(10)),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(8)),
        ..across(6.0)
    };
    let dot = Node {
        width: px(10),
        height: px(10),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let words = (
        text(label, 17.0, TEXT),
        TextLayout::no_wrap(),
        choice.clone(),
    );
    (
        card(label, node),
        children![(dot, choice, Dot, Pickable::IGNORE), words],
    )
}

/// Shows which of a few options is chosen.
#[derive(Component)]
struct Dot;

fn entrant(game: &Game, player: String, offers: &Offers, shape: Shape) -> impl Bundle + use<> {
    let (name, picture, note) = match player.as_str() {
        HUMAN => {
            let name = offers.me.name();
            (
                name_on_screen(name).into(),
                Picture::person(name),
                "Play in it".into(),
            )
        }
        bot => {
            let rating = game
                .rating(bot)
                .filter(|_| game.user_bot(bot, &offers.folder).is_none());
            (
                label_of(bot),
                Picture::look(&game.look(bot, &offers.folder), Mood::Calm),
                rating.map_or("Not rated".into(), points_text),
            )
        }
    };
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: px(6).all(),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(12)),
        overflow: Overflow::clip(),
        ..across(0.0)
    };
    let choice = Choice::Player(player.clone());
    let parts = children![
        (picture.sized(shape.pick(72.0, 48.0, 56.0)), choice.clone()),
        (
            text(shorten(&name, 11), 17.0, TEXT),
            TextLayout::no_wrap(),
            choice
        ),
        text(note, 14.0, DIM),
    ];
    let toggle = move |_: On<Activate>,
                       mut entries: ResMut<Entries>,
                       mut notices: MessageWriter<Notice>| {
        match entries.players.iter().position(|it| *it == player) {
            Some(place) => _ = entries.players.remove(place),
            None if entries.players.len() < MOST_PLAYERS => entries.players.push(player.clone()),
            None => _ = notices.write(Notice(format!("There is room for {MOST_PLAYERS} players."))),
        }
    };
    (card(&name, node), parts, observe(toggle))
}

fn show_choices(
    entries: Res<Entries>,
    parts: Query<(
        &Choice,
        Option<&mut Picture>,
        Option<&mut TextColor>,
        &mut BackgroundColor,
        Has<Dot>,
    )>,
    mut summary: Single<&mut Text, With<Summary>>,
) {
    summary.0 = entries.summary();
    for (choice, picture, ink, mut ground, is_dot) in parts {
        let is_chosen = match choice {
            Choice::Game(name) => *name == entries.game.name,
            Choice::Kind(kind) => *kind == entries.kind,
            Choice::Player(player) => entries.players.contains(player),
        };
        if let Some(mut picture) = picture {
            *picture = picture.clone().faded(!is_chosen);
        } else if let Some(mut ink) = ink {
            ink.0 = if is_chosen { TEXT } else { DIM };
        } else if is_dot {
            ground.0 = if is_chosen { ACCENT } else { LINE };
        }
    }
}

/// The strongest are seeded first.
fn start(_: On<Activate>, entries: Res<Entries>, offers: Offers, mut commands: Commands) {
    let (game, (_, format, games)) = (&entries.game, KINDS[entries.kind]);
    let (Ok(mode), 2..) = (game.usual_mode(2), entries.players.len()) else {
        return;
    };
    let rating = |player: &str| match player {
        HUMAN => offers.me.rating(game.name).points,
        bot => game.rating(bot).unwrap_or_default(),
    };
    let mut players = entries.players.clone();
    players.sort_by(|one, other| rating(other).total_cmp(&rating(one)));
    let setup = Setup {
        game: game.name.into(),
        mode: mode.name.into(),
        seats: players.into_iter().map(SeatSetup::new).collect(),
        ..default()
    };
    let tournament = Tournament::new(setup, format, fresh_seed(), games, LIMIT);
    commands.queue(|world: &mut World| arena::begin(world, tournament, None));
}
