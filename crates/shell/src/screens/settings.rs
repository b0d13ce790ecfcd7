//! The settings screen. Each change applies at once.

use bevy::prelude::*;
use bevy::ui_widgets::ValueChange;
use stage::Palette;

use crate::flow::Screen;
use crate::stored::{Kept, Settings};
use crate::widgets::{BackTo, List, Row, menu_page};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Settings), open);
}

fn open(mut commands: Commands) {
    let page = menu_page(Screen::Settings, "Settings", 620.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Home)));
}

/// Picks one setting out of them all.
type Field<T> = fn(&mut Settings) -> &mut T;

fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    settings: &Settings,
    label: &str,
    values: &[(T, &str)],
    field: Field<T>,
) -> Row {
    let set = move |to: On<ValueChange<T>>, mut settings: ResMut<Kept<Settings>>| {
        let value = to.value;
        settings.edit(move |settings| *field(settings) = value);
    };
    Row::choice(
        label,
        values.iter().copied(),
        field(&mut settings.clone()),
        set,
    )
}

fn switch(settings: &Settings, label: &str, field: Field<bool>) -> Row {
    choice(settings, label, &[(false, "Off"), (true, "On")], field)
}

fn percent(settings: &Settings, label: &str, stops: &[u8], field: Field<u8>) -> Row {
    let set = move |to: On<ValueChange<f64>>, mut settings: ResMut<Kept<Settings>>| {
        let value = to.value as u8;
        settings.edit(move |settings| *field(settings) = value);
    };
    let now = *field(&mut settings.clone());
    Row::slider(label, stops.iter().copied(), (now.into(), "%"), set)
}

/// The rows that a pause has too.
pub(super) fn quick_rows(settings: &Settings) -> [Row; 5] {
    let tenths: Vec<_> = (0..=100).step_by(10).collect();
    let volume = |label, field| percent(settings, label, &tenths, field);
    [
        volume("Volume", |it| &mut it.comfort.volume),
        volume("Music", |it| &mut it.comfort.music),
        volume("Effects", |it| &mut it.comfort.effects),
        switch(settings, "Mute", |it| &mut it.comfort.muted),
        switch(settings, "Full screen", |it| &mut it.full_screen),
    ]
}

fn rows(settings: Res<Kept<Settings>>) -> Vec<Row> {
    let palettes = [
        (Palette::Usual, "Usual"),
        (Palette::RedGreen, "Red-green"),
        (Palette::BlueYellow, "Blue-yellow"),
    ];
    let speeds = [50, 60, 70, 80, 90, 100, 125, 150];
    let mut rows = vec![Row::link("Keys and buttons", Screen::Keys).about("Rebind any action.")];
    rows.extend(quick_rows(&settings));
    rows.extend([
        choice(&settings, "Colours", &palettes, |it| {
            &mut it.comfort.palette
        })
        .about("For colour blindness of either kind."),
        switch(&settings, "Patterns", |it| &mut it.comfort.patterns)
            .about("Marks each colour of brick and block with a shape."),
        switch(&settings, "Reduced motion", |it| {
            &mut it.comfort.reduced_motion
        })
        .about("No sparks, trails, shaking or flashes."),
        percent(&settings, "Game speed", &speeds, |it| &mut it.game_speed)
            .about("A match at any speed but 100% sets no record."),
        percent(
            &settings,
            "Interface size",
            &[75, 88, 100, 113, 125],
            |it| &mut it.scale,
        ),
        switch(&settings, "Vsync", |it| &mut it.vsync)
            .about("Off shows a key's effect sooner, and may tear."),
        Row::back("Back"),
    ]);
    rows
}
