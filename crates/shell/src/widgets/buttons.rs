//! Buttons and cards, and how the focus looks and sounds.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button};
use stage::theme::{GROUND, LINE, TEXT};
use stage::{Sound, Speaker, Wave};

use super::focus::{Accent, Focusable, Refocus};
use super::style::{ACCENT, TARGET, text};
use super::tips::Tips;
use crate::flow::{Screen, Step};
use crate::input::{Controls, IsMenu, Move, Nav};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_lead)
        .add_observer(chime)
        .add_systems(
            Update,
            (
                (click, give_tips).in_set(Step::Menus),
                show_focus
                    .run_if(resource_changed::<InputFocus>)
                    .in_set(Step::Present)
                    .after(Refocus),
            ),
        );
}

/// On a page of cards and buttons, which then shows the keys for them.
#[derive(Component)]
#[require(IsMenu)]
pub(crate) struct Menu;

/// On a card with a ground of its own, which the focus tints.
#[derive(Component)]
pub(crate) struct Ground(pub Color);

/// What a menu sounds like.
pub(crate) struct MenuSounds;

impl MenuSounds {
    pub(crate) const MOVE: Sound = Sound::new(Wave::Triangle, &[76], 0.03, 0.25);
    const CONFIRM: Sound = Sound::new(Wave::Triangle, &[72, 79], 0.05, 0.35);
    const BACK: Sound = Sound::new(Wave::Triangle, &[72, 65], 0.05, 0.3);
}

/// On a button that opens a screen.
#[derive(Component, Clone, Copy)]
pub(crate) struct Leads(pub Screen);

/// On a part that the focus fills with its colour. Any other only has its border lit.
#[derive(Component)]
pub(super) struct Fills;

/// The colour of a text or a bar, while the part that it is in is not filled.
#[derive(Component)]
pub(super) struct Ink(pub Color);

pub(crate) fn button(label: &str) -> impl Bundle + use<> {
    sized_button(label, 18.0)
}

pub(crate) fn sized_button(label: &str, pixels: f32) -> impl Bundle + use<> {
    labelled(label, pixels, button_node(0.7 * pixels))
}

/// A button that shares the width of its line with its neighbours.
pub(crate) fn wide_button(label: &str, pixels: f32) -> impl Bundle + use<> {
    let node = Node {
        flex_grow: 1.0,
        ..button_node(6.0)
    };
    labelled(label, pixels, node)
}

fn labelled(label: &str, pixels: f32, node: Node) -> impl Bundle + use<> {
    let words = (text(label, pixels, TEXT), TextLayout::no_wrap(), Ink(TEXT));
    (card(label, node), Fills, children![words])
}

fn button_node(padding: f32) -> Node {
    Node {
        min_height: px(TARGET),
        min_width: px(TARGET),
        flex_shrink: 0.0,
        padding: UiRect::horizontal(px(padding)),
        column_gap: px(4),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border: px(2).all(),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    }
}

/// A box that can be chosen as a whole. The focus moves among cards and buttons by where they lie.
pub(crate) fn card(name: &str, node: Node) -> impl Bundle + use<> {
    let name = Name::new(name.to_owned());
    (name, node, Button, Focusable, BorderColor::all(LINE))
}

/// Lines of buttons, as many to each as fit.
pub(crate) fn button_bar() -> Node {
    Node {
        flex_wrap: FlexWrap::Wrap,
        flex_shrink: 0.0,
        justify_content: JustifyContent::Center,
        column_gap: px(6),
        row_gap: px(6),
        ..default()
    }
}

fn follow_lead(activated: On<Activate>, leads: Query<&Leads>, mut next: ResMut<NextState<Screen>>) {
    if let Ok(&Leads(screen)) = leads.get(activated.entity) {
        next.set(screen);
    }
}

fn chime(activated: On<Activate>, buttons: Query<(), With<Button>>, speaker: Res<Speaker>) {
    if buttons.contains(activated.entity) {
        speaker.play(&MenuSounds::CONFIRM);
    }
}

fn click(nav: Res<Nav>, parts: Query<(), With<Focusable>>, speaker: Res<Speaker>) {
    match nav.now.filter(|_| !parts.is_empty()) {
        None | Some(Move::Confirm) => {}
        Some(Move::Back) => speaker.play(&MenuSounds::BACK),
        Some(_) => speaker.play(&MenuSounds::MOVE),
    }
}

/// A list has tips of its own.
fn give_tips(
    focus: Res<InputFocus>,
    parents: Query<&ChildOf>,
    menus: Query<(), With<Menu>>,
    screen: Res<State<Screen>>,
    controls: Controls,
    mut tips: ResMut<Tips>,
) {
    if (focus.get()).is_some_and(|it| parents.iter_ancestors(it).any(|it| menus.contains(it))) {
        let ways = [Move::Left, Move::Right, Move::Up, Move::Down];
        tips.add(controls.moves(&ways), "Choose");
        tips.add(controls.moves(&[Move::Confirm]), "Select");
        if *screen != Screen::Home {
            tips.button(controls.moves(&[Move::Back]), "Back");
        }
    }
}

fn show_focus(
    focus: Res<InputFocus>,
    mut lit: Local<Option<Entity>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
    accents: Query<&Accent>,
    mut parts: Query<
        (
            &mut BorderColor,
            &mut BackgroundColor,
            Option<&Ground>,
            Has<Fills>,
        ),
        With<Focusable>,
    >,
    mut inks: Query<(&Ink, Option<&mut TextColor>, &mut BackgroundColor), Without<Focusable>>,
) {
    for part in [std::mem::replace(&mut *lit, focus.get()), *lit]
        .into_iter()
        .flatten()
    {
        let Ok((mut border, mut ground, own, fills)) = parts.get_mut(part) else {
            continue;
        };
        let mut above = [part].into_iter().chain(parents.iter_ancestors(part));
        let accent = above
            .find_map(|it| accents.get(it).ok())
            .map_or(ACCENT, |it| it.0);
        let accent = (*lit == Some(part)).then_some(accent);
        *border = BorderColor::all(accent.unwrap_or(LINE));
        let fill = accent.filter(|_| fills);
        let tinted = |&Ground(own): &Ground| accent.map_or(own, |it| own.mix(&it, 0.14));
        ground.0 = fill.or(own.map(tinted)).unwrap_or(Color::NONE);
        let mut inside = inks.iter_many_mut(children.iter_descendants(part));
        while let Some((&Ink(usual), words, mut bar)) = inside.fetch_next() {
            let ink = fill.map_or(usual, |_| GROUND.with_alpha(usual.alpha()));
            match words {
                Some(mut words) => words.0 = ink,
                None => bar.0 = ink,
            }
        }
    }
}
