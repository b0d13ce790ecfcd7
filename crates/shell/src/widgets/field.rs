//! A line of text to type, over a keyboard for those who have a gamepad or only a screen.

use bevy::input_focus::{InputFocus, InputFocusSystems};
use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle, TextEdit};
use bevy::ui_widgets::{Activate, observe};
use stage::theme::{GROUND, LINE, PANEL, TEXT, Typeface};

use super::buttons::{button, button_bar};
use super::focus::{Back, Focusable, Navigate};
use super::frame::Page;
use super::style::{ACCENT, Style, column, heading};
use super::tips::Tips;
use crate::flow::Step;
use crate::input::{Controls, Device, Move};

pub(super) fn plugin(app: &mut App) {
    // Bevy's buttons would act on Enter too, a frame before ours do.
    app.configure_sets(PreUpdate, InputFocusSystems::Dispatch.run_if(is_typing))
        .add_systems(Update, (show_keys, give_tips).in_set(Step::Screens));
}

const ALPHABETS: [(&str, &str); 4] = [
    ("abc", "abcdefghijklmnopqrstuvwxyz"),
    ("123", "0123456789-_.,'!?&#@+*/()"),
    ("àéö", "àáâãäåæçčèéêëěìíîïłñòóôõöøřśšßùúûüýźżž"),
    ("абв", "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя"),
];

/// The text is done. It rises through the field's parents.
#[derive(EntityEvent)]
#[entity_event(propagate, auto_propagate)]
pub(crate) struct Entered {
    entity: Entity,
    pub text: String,
}

#[derive(Component, Default)]
struct Keyboard {
    alphabet: usize,
    has_capitals: bool,
}

/// A title over a line to type. One at a time can be on show.
pub(crate) fn text_form(title: &str, at_first: &str, most_letters: usize) -> impl Bundle + use<> {
    // At the top, where a phone's keyboard does not cover it.
    let top = Node {
        align_self: AlignSelf::Start,
        row_gap: vh(1),
        ..column(800.0)
    };
    (
        top,
        children![heading(title, ACCENT), text_field(at_first, most_letters)],
    )
}

/// The same on a page of its own, over whatever is on show.
pub(crate) fn text_page(title: &str, at_first: &str, most_letters: usize) -> impl Bundle + use<> {
    let form = text_form(title, at_first, most_letters);
    (
        Page,
        Name::new(title.to_owned()),
        BackgroundColor(GROUND),
        children![form],
    )
}

fn text_field(at_first: &str, most_letters: usize) -> impl Bundle + use<> {
    let field = (
        Name::new("Text"),
        Node {
            padding: px(12).all(),
            border: px(2).all(),
            border_radius: BorderRadius::all(px(8)),
            ..default()
        },
        EditableText {
            max_characters: Some(most_letters),
            ..EditableText::new(at_first)
        },
        (
            Style(Typeface::Text, 24.0),
            TextColor(TEXT),
            TextLayout::no_wrap(),
        ),
        TextCursorStyle {
            color: TEXT,
            selection_color: LINE,
            ..default()
        },
        (Focusable, Pickable::default(), BackgroundColor(PANEL)),
        (observe(enter), observe(keep_cursor_keys)),
    );
    let cancel =
        |it: On<Activate>, mut commands: Commands| commands.trigger(Back { entity: it.entity });
    let ends = children![
        (button("Done"), observe(enter)),
        (button("Cancel"), observe(cancel))
    ];
    let node = Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(12),
        ..default()
    };
    let keys = (Keyboard::default(), button_bar());
    (node, children![field, (button_bar(), ends), keys])
}

fn is_typing(focus: Res<InputFocus>, fields: Query<(), With<EditableText>>) -> bool {
    focus.get().is_some_and(|it| fields.contains(it))
}

fn enter(activated: On<Activate>, field: Single<&EditableText>, mut commands: Commands) {
    commands.trigger(Entered {
        entity: activated.entity,
        text: field.value().to_string().trim().into(),
    });
}

fn keep_cursor_keys(mut moved: On<Navigate>) {
    let leaves = matches!(moved.made, Move::Up | Move::Down);
    moved.propagate(leaves);
}

fn show_keys(
    device: Res<Device>,
    keyboard: Single<(Entity, Ref<Keyboard>)>,
    mut commands: Commands,
) {
    let (entity, keyboard) = keyboard.into_inner();
    if !keyboard.is_changed() && !device.is_changed() {
        return;
    }
    commands.entity(entity).despawn_related::<Children>();
    if *device == Device::Keyboard {
        return;
    }
    let edit = |label: &str, edit: TextEdit| {
        let press = move |_: On<Activate>, mut field: Single<&mut EditableText>| {
            field.queue_edit(edit.clone())
        };
        (button(label), observe(press), ChildOf(entity))
    };
    let switch = |label: &str, change: fn(&mut Keyboard)| {
        let press =
            move |_: On<Activate>, mut keyboard: Single<&mut Keyboard>| change(&mut keyboard);
        (button(label), observe(press), ChildOf(entity))
    };
    commands.spawn(switch("Capitals", |it| it.has_capitals ^= true));
    let (next, _) = ALPHABETS[(keyboard.alphabet + 1) % ALPHABETS.len()];
    commands.spawn(switch(next, |it| {
        it.alphabet = (it.alphabet + 1) % ALPHABETS.len()
    }));
    commands.spawn(edit("Space", TextEdit::Insert(" ".into())));
    commands.spawn(edit("Erase", TextEdit::Backspace));
    for letter in ALPHABETS[keyboard.alphabet].1.chars().map(String::from) {
        let letter = if keyboard.has_capitals {
            letter.to_uppercase()
        } else {
            letter
        };
        commands.spawn(edit(&letter, TextEdit::Insert(letter.as_str().into())));
    }
}

fn give_tips(_: Single<&EditableText>, controls: Controls, mut tips: ResMut<Tips>) {
    tips.add(controls.moves(&[Move::Confirm]), "Select");
    tips.add(controls.moves(&[Move::Back]), "Cancel");
}
