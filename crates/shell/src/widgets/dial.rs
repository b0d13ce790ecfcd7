//! The part of a row that picks one of some values: two arrows, and for numbers a slider.

use bevy::prelude::*;
use bevy::ui::Pressed;
use bevy::ui_widgets::{
    Activate, Button, Slider, SliderOrientation, SliderRange, SliderValue, TrackClick, ValueChange,
};
use stage::theme::{DIM, TEXT};

use super::buttons::Ink;
use super::focus::Navigate;
use super::style::{TARGET, display, text};
use crate::flow::Step;
use crate::input::Move;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(turn_by_key)
        .add_observer(turn_by_click)
        .add_observer(slide)
        .add_systems(Update, let_go.in_set(Step::Menus));
}

/// How large a list's rows are made.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub height: f32,
    pub text: f32,
    /// Whether a slider has arrows too.
    pub is_roomy: bool,
}

/// On a row.
#[derive(Component)]
pub(super) struct Dial {
    pub labels: Vec<String>,
    pub index: usize,
    /// A slider stops at its ends, where a choice goes round.
    pub slides: bool,
}

/// A row's dial has been turned to a value.
#[derive(EntityEvent)]
pub(super) struct Turned {
    pub entity: Entity,
    pub index: usize,
}

/// On an arrow: the way that it turns its row's dial.
#[derive(Component)]
struct Arrow(isize);

/// On a slider: the nodes that show where it is, while it is held.
#[derive(Component)]
struct Readout {
    fill: Entity,
    value: Entity,
}

impl Dial {
    fn turned(&self, entity: Entity, way: isize) -> Turned {
        let (next, count) = (self.index as isize + way, self.labels.len() as isize);
        let index = if self.slides {
            next.clamp(0, count - 1)
        } else {
            next.rem_euclid(count)
        } as usize;
        Turned { entity, index }
    }

    fn fill(&self, index: usize) -> Val {
        percent(100.0 * index as f32 / (self.labels.len().max(2) - 1) as f32)
    }

    pub(super) fn spawn_parts(&self, row: &mut ChildSpawnerCommands, fit: Fit) {
        let slider = self.slides.then(|| row.spawn_empty().id());
        let has_arrows = fit.is_roomy || !self.slides;
        if has_arrows {
            row.spawn(arrow("◀", -1));
        }
        let room = Node {
            min_width: px(52),
            max_width: percent(if fit.is_roomy { 60 } else { 42 }),
            flex_shrink: 0.0,
            justify_content: JustifyContent::Center,
            ..default()
        };
        let room = row.spawn(room).id();
        let words = text(&self.labels[self.index], fit.text, TEXT);
        let words = (
            words,
            TextLayout::justify(Justify::Center),
            Ink(TEXT),
            ChildOf(room),
        );
        let value = row.commands().spawn(words).id();
        if has_arrows {
            row.spawn(arrow("▶", 1));
        }
        if let Some(slider) = slider {
            self.spawn_slider(&mut row.commands(), slider, value);
        }
    }

    fn spawn_slider(&self, commands: &mut Commands, slider: Entity, value: Entity) {
        let bar = |width, ink: Color| {
            let node = Node {
                width,
                height: px(6),
                ..default()
            };
            (node, BackgroundColor(ink), Ink(ink), Pickable::IGNORE)
        };
        let track = (bar(percent(100), DIM.with_alpha(0.3)), ChildOf(slider));
        let track = commands.spawn(track).id();
        let fill = commands.spawn((bar(self.fill(self.index), DIM), ChildOf(track)));
        let readout = Readout {
            fill: fill.id(),
            value,
        };
        commands.entity(slider).insert((
            Node {
                width: px(130),
                flex_shrink: 0.0,
                align_self: AlignSelf::Stretch,
                align_items: AlignItems::Center,
                ..default()
            },
            Slider {
                track_click: TrackClick::Snap,
                orientation: SliderOrientation::Horizontal,
            },
            SliderRange::new(0.0, self.labels.len() as f32 - 1.0),
            SliderValue(self.index as f32),
            readout,
        ));
    }
}

fn arrow(glyph: &str, way: isize) -> impl Bundle + use<> {
    let node = Node {
        width: px(TARGET),
        flex_shrink: 0.0,
        align_self: AlignSelf::Stretch,
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..default()
    };
    let glyph = (display(glyph, 14.0, DIM), Ink(DIM));
    (node, Button, Arrow(way), children![glyph])
}

fn turn_by_key(mut moved: On<Navigate>, dials: Query<&Dial>, mut commands: Commands) {
    if let (Ok(dial), Move::Left | Move::Right) = (dials.get(moved.entity), moved.made) {
        let way = if moved.made == Move::Left { -1 } else { 1 };
        commands.trigger(dial.turned(moved.entity, way));
        moved.propagate(false);
    }
}

/// Choosing a choice turns it on by one.
fn turn_by_click(
    activated: On<Activate>,
    arrows: Query<(&Arrow, &ChildOf)>,
    dials: Query<&Dial>,
    mut commands: Commands,
) {
    let (row, way) = match arrows.get(activated.entity) {
        Ok((&Arrow(way), &ChildOf(row))) => (row, Some(way)),
        Err(_) => (activated.entity, None),
    };
    if let Ok(dial) = dials.get(row)
        && let Some(way) = way.or((!dial.slides).then_some(1))
    {
        commands.trigger(dial.turned(row, way));
    }
}

fn slide(
    changed: On<ValueChange<f32>>,
    sliders: Query<(&Readout, &ChildOf)>,
    dials: Query<&Dial>,
    (mut nodes, mut texts): (Query<&mut Node>, Query<&mut Text>),
    mut commands: Commands,
) -> Result {
    if let Ok((readout, &ChildOf(row))) = sliders.get(changed.source) {
        let (dial, index) = (dials.get(row)?, changed.value.round() as usize);
        nodes.get_mut(readout.fill)?.width = dial.fill(index);
        texts
            .get_mut(readout.value)?
            .0
            .clone_from(&dial.labels[index]);
        (commands.entity(changed.source)).insert(SliderValue(changed.value));
    }
    Ok(())
}

/// On a slider whose finger turned out to be scrolling the list.
#[derive(Component)]
pub(super) struct Abandoned;

/// A slider's value counts once it is let go.
fn let_go(
    sliders: Query<(&SliderValue, &ChildOf), (With<Readout>, Without<Pressed>, Without<Abandoned>)>,
    dials: Query<&Dial>,
    mut commands: Commands,
) {
    for (&SliderValue(value), &ChildOf(entity)) in sliders {
        let index = value.round() as usize;
        if dials.get(entity).is_ok_and(|dial| dial.index != index) {
            commands.trigger(Turned { entity, index });
        }
    }
}
