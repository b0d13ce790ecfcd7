//! The settings screen. Each change applies at once.

use bevy::prelude::*;
use stage::Palette;

use super::{Screen, go, menu_page};
use crate::stored::{Settings, edit};
use crate::ui::Row;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Settings), |mut commands: Commands| {
        commands.spawn(menu_page(
            Screen::Settings,
            "Settings",
            620.0,
            rows,
            Screen::Home,
        ));
    });
}

/// Picks one setting out of them all.
type Field<T> = fn(&mut Settings) -> &mut T;

fn read<T: Copy>(world: &World, field: Field<T>) -> T {
    *field(&mut world.resource::<Settings>().clone())
}

fn write<T: Copy + Send + 'static>(world: &mut World, field: Field<T>, value: T) {
    edit(world, move |settings| *field(settings) = value);
}

fn switch(world: &World, label: &str, field: Field<bool>) -> Row {
    Row::switch(label, read(world, field), move |world, on| {
        write(world, field, on)
    })
}

fn percent(
    world: &World,
    label: &str,
    stops: impl IntoIterator<Item = u8>,
    field: Field<u8>,
) -> Row {
    let now = read(world, field);
    Row::slider(label, stops, now.into(), move |world, stop| {
        write(world, field, stop as u8)
    })
    .value(format!("{now}%"))
}

pub(crate) fn sound_rows(world: &World) -> [Row; 3] {
    let volume = |label, field| percent(world, label, (0..=100).step_by(10), field);
    [
        volume("Volume", |it| &mut it.comfort.volume),
        volume("Music", |it| &mut it.comfort.music),
        volume("Effects", |it| &mut it.comfort.effects),
    ]
}

fn rows(world: &World) -> Vec<Row> {
    let palettes = [
        (Palette::Usual, "Usual"),
        (Palette::RedGreen, "Red-green"),
        (Palette::BlueYellow, "Blue-yellow"),
    ];
    let palette: Field<Palette> = |it| &mut it.comfort.palette;
    let mut rows =
        vec![Row::button("Keys and buttons", go(Screen::Keys)).about("Rebind any action.")];
    rows.extend(sound_rows(world));
    rows.extend([
        switch(world, "Mute", |it| &mut it.comfort.muted),
        Row::choice(
            "Colours",
            palettes,
            &read(world, palette),
            move |world, chosen| write(world, palette, chosen),
        )
        .about("For colour blindness of either kind."),
        switch(world, "Patterns", |it| &mut it.comfort.patterns)
            .about("Marks each colour of brick and block with a shape."),
        switch(world, "Reduced motion", |it| &mut it.comfort.reduced_motion)
            .about("No sparks, trails, shaking or flashes."),
        percent(
            world,
            "Game speed",
            [50, 60, 70, 80, 90, 100, 125, 150],
            |it| &mut it.game_speed,
        )
        .about("A match at any speed but 100% sets no record."),
        percent(world, "Interface size", [75, 88, 100, 113, 125], |it| {
            &mut it.scale
        }),
        switch(world, "Full screen", |it| &mut it.full_screen),
        switch(world, "Vsync", |it| &mut it.vsync)
            .about("Off shows a key's effect sooner, and may tear."),
    ]);
    rows
}
