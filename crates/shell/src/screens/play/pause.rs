//! The pause menu, and the countdown that follows it.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::Catalogue;
use stage::theme::{GOLD, GROUND};
use stage::{Keystroke, Speaker, View};

use super::field::{toggle_chances, toggle_mind};
use super::glossary;
use super::key_sheet::KeySheet;
use crate::flow::{IN_BROWSER, Moment, Quit, Screen, Step};
use crate::input::{Hotkey, Interrupted, Layout, Move, Nav, Slot};
use crate::screens::levels;
use crate::screens::offers::Offers;
use crate::screens::settings::quick_rows;
use crate::stored::{Kept, Settings};
use crate::table::{self, AtTable, Lent, Table};
use crate::widgets::{Back, ChanceBar, List, MenuSounds, Row, dialog_with, display, page};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Paused), open_menu)
        .add_systems(OnEnter(Moment::Countdown), begin_countdown)
        .add_systems(
            Update,
            (
                count_down,
                toggle_pause.run_if(input_just_pressed(Hotkey::Pause)),
                pause_for_people.run_if(on_message::<Interrupted>),
            )
                .chain()
                .run_if(resource_exists::<Table>.and_then(table::is_offline))
                .in_set(Step::Screens),
        );
}

const COUNT_FROM: f32 = 3.0;
const SECONDS_A_COUNT: f32 = 0.5;

fn toggle_pause(
    moment: Res<State<Moment>>,
    people: AtTable,
    lent: Query<(), With<Lent>>,
    nav: Res<Nav>,
    mut commands: Commands,
) {
    match moment.get() {
        // Whoever only looks in on a tournament's match has nothing to pause.
        Moment::Running if people.count() == 0 && !lent.is_empty() => {
            commands.set_state(Screen::Tournament)
        }
        Moment::Ready | Moment::Running | Moment::Countdown => commands.set_state(Moment::Paused),
        // A key that also goes back closes the top page, whichever that is.
        Moment::Paused if nav.now != Some(Move::Back) => commands.run_system_cached(unpause),
        _ => {}
    }
}

/// Nobody is in a seat while it is rewound.
fn pause_for_people(
    moment: Res<State<Moment>>,
    people: AtTable,
    mut next: ResMut<NextState<Moment>>,
) {
    let is_under_way = matches!(moment.get(), Moment::Running | Moment::Countdown);
    if (is_under_way && people.count() > 0) || *moment == Moment::Rewinding {
        next.set(Moment::Paused);
    }
}

fn unpause(
    people: AtTable,
    unfolded: Query<(), With<ShowsHandling>>,
    mut next: ResMut<NextState<Moment>>,
    mut commands: Commands,
) {
    if !unfolded.is_empty() {
        commands.queue(table::apply_handling);
    }
    next.set(if people.count() == 0 {
        Moment::Running
    } else {
        Moment::Countdown
    });
}

/// Exists once the player has asked for their handling.
#[derive(Component)]
#[require(DespawnOnExit::<Moment>(Moment::Paused))]
struct ShowsHandling;

fn open_menu(table: If<Res<Table>>, mut commands: Commands) {
    commands.spawn((
        dialog_with(
            "Paused",
            table.game.accent,
            KeySheet::default(),
            List::new(rows),
        ),
        DespawnOnExit(Moment::Paused),
        observe(|_: On<Back>, mut commands: Commands| commands.run_system_cached(unpause)),
    ));
}

fn rows(
    (table, catalogue): (Res<Table>, Res<Catalogue>),
    people: AtTable,
    views: Query<&View>,
    (settings, offers): (Res<Kept<Settings>>, Offers),
    unfolded: Query<(), With<ShowsHandling>>,
    (bars, lent): (Query<&Node, With<ChanceBar>>, Query<(), With<Lent>>),
) -> Vec<Row> {
    let act = |label: &str, command: fn(&mut World)| {
        Row::button(label, move |_: On<Activate>, mut commands: Commands| {
            commands.queue(command)
        })
    };
    let state = |on| if on { "On" } else { "Off" };
    let kept = if people.count() > 0 || people.are_out() {
        "The match is kept: choose Continue to go on."
    } else {
        ""
    };
    let mut rows = vec![
        Row::back("Resume"),
        match lent.contains(table.match_id) {
            true => Row::link("Back to the tournament", Screen::Tournament),
            false => act("Start again", table::start_again)
                .about("Gives this match up. Its replay is kept."),
        },
        Row::link("Menu", Screen::Home).about(kept),
    ];
    let library = catalogue
        .library(table.game.name)
        .filter(|_| lent.is_empty());
    if let Some(place) = library.and_then(|it| it.place(&table.setup, None)) {
        let game = table.game.clone();
        let leave = move |_: On<Activate>, mut commands: Commands| {
            commands.queue(levels::go_to(game.clone(), place.clone()))
        };
        rows.push(Row::button("Levels", leave).about(kept));
    }
    rows.extend(
        table
            .game
            .glossary
            .map(|it| Row::button(it.title, glossary::open).about("What each of them does.")),
    );
    rows.extend((!IN_BROWSER).then(|| act("Quit", |world| world.trigger(Quit)).about(kept)));

    let people_who_tune = [false, true].into_iter().take(people.count());
    let mut handling = people_who_tune
        .flat_map(|is_friends| offers.handling_rows(&table.game, &table.setup, is_friends));
    if !unfolded.is_empty() {
        rows.extend(handling);
    } else if handling.next().is_some() {
        let unfold = |_: On<Activate>, mut commands: Commands| _ = commands.spawn(ShowsHandling);
        rows.push(Row::button("Handling…", unfold).about("Tune how the game answers to you."));
    }

    let helps = "With help, a match sets no record.";
    let minds = |_: On<Activate>, mut commands: Commands| commands.run_system_cached(toggle_mind);
    rows.push(act("Rewind five seconds", table::rewind_a_little).about(helps));
    rows.push(
        Row::button("Minds", minds)
            .value(state(views.iter().any(|view| view.mind)))
            .about("Shows what the bots are thinking."),
    );
    if people.seats().len() > 1 {
        let chances =
            |_: On<Activate>, mut commands: Commands| commands.run_system_cached(toggle_chances);
        let is_on = bars.iter().any(|bar| bar.display != Display::None);
        rows.push(
            Row::button("Chances", chances)
                .value(state(is_on))
                .about("Shows who is ahead."),
        );
    }
    if people.count() > 0 {
        rows.push(
            act("Hint", table::toggle_hints)
                .value(state(table.hinting))
                .about(helps),
        );
    }
    for place in people.places() {
        let swap = if place == table.own {
            table::swap_own_seat
        } else {
            table::swap_other_seat
        };
        let label = match (people.seats().len(), people.count()) {
            (3.., 1) => "Hand over your seat".into(),
            _ => format!("Hand over seat {}", place + 1),
        };
        rows.push(act(&label, swap).about(helps));
    }
    // Where others play too, a shortcut of one mode is for its watchers.
    let shortcuts = Slot::of_match(&table.game, Layout::Alone).filter(|it| {
        it.applies_to(&table.setup.mode)
            && (it.mode().is_none() || people.count() == 0 || people.seats().len() == 1)
    });
    rows.extend(shortcuts.map(|Slot { action, .. }| {
        Row::button(
            action.label,
            move |_: On<Activate>, mut keystrokes: MessageWriter<Keystroke>| {
                let (action, key, text) = (Some(action.name), None, String::new());
                keystrokes.write(Keystroke { action, key, text });
            },
        )
    }));
    rows.extend(quick_rows(&settings));
    rows
}

/// The counts that are left.
#[derive(Component)]
struct Countdown(f32);

fn begin_countdown(mut commands: Commands) {
    let disc = Node {
        width: px(120),
        height: px(120),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let number = (Countdown(COUNT_FROM), display("3", 56.0, GOLD));
    commands.spawn((
        page(Moment::Countdown),
        children![(
            disc,
            BackgroundColor(GROUND.with_alpha(0.85)),
            children![number]
        )],
    ));
}

fn count_down(
    time: Res<Time>,
    countdown: Single<(&mut Countdown, &mut Text)>,
    speaker: Res<Speaker>,
    mut next: ResMut<NextState<Moment>>,
) {
    let (mut countdown, mut text) = countdown.into_inner();
    countdown.0 -= time.delta_secs() / SECONDS_A_COUNT;
    let count = countdown.0.ceil().max(1.0).to_string();
    if text.0 != count || countdown.is_added() {
        speaker.play(&MenuSounds::MOVE);
    }
    text.set_if_neq(Text(count));
    if countdown.0 <= 0.0 {
        next.set(Moment::Running);
    }
}
