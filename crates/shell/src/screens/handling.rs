//! A person's own settings for a game, beside a match to try them in.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{SeatSetup, Setup};

use super::draft::Draft;
use super::offers::Offers;
use super::seat_tips::seat_tips;
use crate::flow::{Screen, Step};
use crate::input::{Controls, Hotkey::Pause, KeysTaken, Layout, Signal};
use crate::stored::{EditMe, Me};
use crate::widgets::{BackTo, Exhibit, List, Row, Split, Tips, beside, page, side_menu};
use crate::words::HUMAN;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Handling), open)
        .add_systems(
            Update,
            (follow_settings, try_out)
                .run_if(in_state(Screen::Handling))
                .in_set(Step::Screens),
        );
}

/// The node of the match. It has [`KeysTaken`] while it is played.
#[derive(Component)]
struct Trial;

fn open(draft: Res<Draft>, mut commands: Commands) {
    let menu = side_menu("Handling", draft.game.accent, 480.0, List::new(rows));
    let parts = children![menu, (Trial, beside())];
    commands.spawn((page(Screen::Handling), Split, BackTo(Screen::Setup), parts));
}

fn rows(draft: Res<Draft>, offers: Offers) -> Vec<Row> {
    let game = draft.game.name;
    let settings = offers.handling_rows(&draft.game, &draft.setup, false);
    let try_it = |_: On<Activate>, trial: Single<Entity, With<Trial>>, mut commands: Commands| {
        commands.entity(*trial).insert(KeysTaken);
    };
    let reset =
        move |_: On<Activate>, mut me: EditMe| me.edit(move |me| _ = me.handling.remove(game));
    let try_it = Row::button("Try it", try_it).about("Play the match on this page.");
    let ends = [Row::button("Reset", reset), Row::back("Back")];
    [try_it].into_iter().chain(settings).chain(ends).collect()
}

/// The trial stands still while the menu has the keys.
fn follow_settings(
    draft: Res<Draft>,
    me: Me,
    trial: Single<(Entity, Option<&Exhibit>, Has<KeysTaken>), With<Trial>>,
    mut commands: Commands,
) {
    let Ok(mode) = draft.game.usual_mode(1) else {
        return;
    };
    let seat = SeatSetup {
        player: HUMAN.into(),
        options: me.handling_of(draft.game.name),
    };
    let setup = Setup {
        game: draft.game.name.into(),
        mode: mode.name.into(),
        seats: vec![seat],
        ..default()
    };
    let (node, shown, is_played) = *trial;
    let wanted = Exhibit {
        audible: is_played,
        speed: f32::from(is_played),
        ..Exhibit::new(setup)
    };
    if shown != Some(&wanted) {
        commands.entity(node).insert(wanted);
    }
}

fn try_out(
    draft: Res<Draft>,
    trial: Single<Entity, (With<Trial>, With<KeysTaken>)>,
    mut signals: MessageReader<Signal>,
    controls: Controls,
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    seat_tips(&draft.game, Layout::Alone, &controls, &mut tips);
    tips.button(controls.hotkey(Pause), "Back to the settings");
    let ends = |signal: &&Signal| {
        signal.is_press() && controls.does(signal.control, Pause.slot(Layout::Alone))
    };
    if signals.read().filter(ends).count() > 0 {
        commands.entity(*trial).remove::<KeysTaken>();
    }
}
