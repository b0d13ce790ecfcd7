//! A first match waits for a key, and then shows each of its keys until that has been used.

use bevy::prelude::*;
use bevy::window::WindowEvent;
use sim::{Challenge, DataFolder};
use stage::theme::{GOLD, TEXT};
use stage::{Canvas, Mood, View};
use tape::Recording;

use super::introduction::is_show;
use super::key_sheet::{KeySheet, groups};
use crate::flow::{Moment, Screen, Step};
use crate::input::{Controls, Device, FIRE, Fingers, Hotkey, Layout, Signal};
use crate::screens::opponents::speech;
use crate::stored::{Control, EditMe, Me};
use crate::table::{AtTable, Table, tour_opponent};
use crate::widgets::{Shape, button_bar, heading, layer, page, panel, text};
use crate::words::result_text;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Ready), open.run_if(not(is_show)))
        .add_systems(
            OnEnter(Moment::Running),
            (show_guide, introduce)
                .chain()
                .run_if(resource_exists::<Table>),
        )
        .add_systems(
            Update,
            (wait_for_key, prompt, place_guide, strike_used_keys).in_set(Step::Screens),
        );
}

#[derive(Component)]
struct Prompt;

/// On the keys that lie on the field.
#[derive(Component)]
struct Guide;

fn open(
    table: Res<Table>,
    recordings: Query<&Recording>,
    (folder, shape): (Res<DataFolder>, Res<Shape>),
    mut commands: Commands,
) {
    let (game, size) = (&table.game, shape.pick(19.0, 16.0, 17.0));
    let page = commands.spawn(page(Moment::Ready)).id();
    let mut panel = commands.spawn((panel(shape.pick(560.0, 700.0, 560.0)), ChildOf(page)));
    let daily = recordings
        .get(table.match_id)
        .ok()
        .and_then(|it| it.notes.daily);
    if let Some((day, par)) = daily
        && let Some(Challenge { twist, .. }) = Challenge::of(game, day)
    {
        let par = result_text(par, &twist.measure);
        panel.with_child(heading(&twist.name, game.accent));
        panel.with_child(text(
            format!("{} The par is {par}.", twist.says),
            size,
            TEXT,
        ));
    } else {
        panel.with_child(heading(game.title, game.accent));
        if let Some(opponent) = tour_opponent(game, &table.setup, &folder) {
            panel.with_child(speech(opponent, Mood::Calm, shape.pick(72.0, 48.0, 64.0)));
        }
        panel.with_child(text(game.how_to_play, size, TEXT));
    }
    panel.with_child(KeySheet::default());
    panel.with_child((
        Prompt,
        text("", size, GOLD),
        TextLayout::justify(Justify::Center),
    ));
}

fn prompt(mut prompt: Single<&mut Text, With<Prompt>>, device: Res<Device>) {
    prompt.set_if_neq(Text::new(match *device {
        Device::Keyboard => "Press any key to start",
        Device::Gamepad => "Press any button to start",
        Device::Touch => "Touch anywhere to start",
    }));
}

/// It reads in every frame, so that the press which opened the match is not taken for the first.
fn wait_for_key(
    mut signals: MessageReader<Signal>,
    fingers: Res<Fingers>,
    hotkeys: Res<ButtonInput<Hotkey>>,
    moment: Res<State<Moment>>,
    mut next: ResMut<NextState<Moment>>,
) {
    use Hotkey::*;
    let is_pressed = signals.read().filter(|it| it.is_press()).count() > 0 || !fingers.0.is_empty();
    let is_for_window = hotkeys.any_just_pressed([Pause, Retry, Mute, FrameTime, FullScreen]);
    if *moment == Moment::Ready && is_pressed && !is_for_window {
        next.set(Moment::Running);
    }
}

fn show_guide(table: Res<Table>, people: AtTable, me: Me, mut commands: Commands) {
    if people.count() > 0 && !me.introduced.contains(table.game.name) {
        // A point, with the keys centred on it.
        let place = Node {
            width: px(0),
            height: px(0),
            ..layer()
        };
        let sheet = Node {
            width: px(220),
            ..button_bar()
        };
        let lasts = (DespawnOnExit(Screen::Play), DespawnOnEnter(Moment::Ending));
        let sheet = (Guide, KeySheet::default(), sheet);
        commands.spawn((place, Pickable::IGNORE, lasts, children![sheet]));
    }
}

/// On the people's own side: above a stack, or between a paddle and its bricks.
fn place_guide(
    guide: Single<&ChildOf, With<Guide>>,
    (table, people, scale): (Res<Table>, AtTable, Res<UiScale>),
    views: Query<(&View, &Canvas)>,
    mut nodes: Query<&mut Node>,
) {
    let canvas = views.iter().find(|(view, _)| view.game == table.match_id);
    if let (Some((_, canvas)), Ok(mut node), 1..) =
        (canvas, nodes.get_mut(guide.parent()), people.count())
    {
        let middle = people
            .places()
            .map(|index| canvas.pane(index))
            .sum::<Vec2>()
            / people.count() as f32;
        let height = canvas.size.y - (canvas.pane(1) - canvas.pane(0)).y.abs();
        let rise = height * if table.game.mouse { -0.1 } else { 0.13 };
        let at = (canvas.place_of(middle + Vec2::Y * rise) / scale.0).round();
        if (node.left, node.top) != (px(at.x), px(at.y)) {
            (node.left, node.top) = (px(at.x), px(at.y));
        }
    }
}

fn introduce(table: Res<Table>, mut me: EditMe, guide: Query<(), Added<Guide>>) {
    let game = table.game.name;
    if !guide.is_empty() {
        me.edit(move |me| _ = me.introduced.insert(game.into()));
    }
}

fn strike_used_keys(
    guide: Single<(&mut KeySheet, &mut Visibility), With<Guide>>,
    (table, people, moment): (Res<Table>, AtTable, Res<State<Moment>>),
    (mut signals, mut events): (MessageReader<Signal>, MessageReader<WindowEvent>),
    (controls, fingers): (Controls, Res<Fingers>),
) {
    let (mut sheet, mut visibility) = guide.into_inner();
    let is_running = *moment == Moment::Running;
    visibility.set_if_neq(if is_running {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    let pressed: Vec<_> = signals
        .read()
        .filter(|it| it.down)
        .map(|it| it.control)
        .collect();
    let mouse_moves = events
        .read()
        .filter(|it| matches!(it, WindowEvent::CursorMoved(_)))
        .count();
    let steers = mouse_moves > 0 || fingers.0.iter().any(|it| it.is_dragging);
    let taps = pressed.contains(&Control::Mouse(MouseButton::Left))
        || fingers.0.iter().any(|it| it.has_lifted && !it.is_dragging);
    for person in (0..people.count()).filter(|_| is_running) {
        for slots in groups(&table.game, Layout::of(person, people.count())) {
            let (action, has_pointer) = (
                slots[0].action,
                table.game.mouse && (person + 1 == people.count() || controls.is_touch()),
            );
            let is_used = (has_pointer && if action.name == FIRE { taps } else { steers })
                || slots
                    .iter()
                    .any(|&slot| pressed.iter().any(|&it| controls.does(it, slot)));
            if is_used && !sheet.used.contains(&(person, action.label)) {
                sheet.used.push((person, action.label));
            }
        }
    }
}
