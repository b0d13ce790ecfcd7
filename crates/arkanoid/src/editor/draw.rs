//! Draws the editor.

use std::path::Path;

use bevy::prelude::*;
use stage::theme::{DIM, GOLD, GOOD, GROUND, LINE, TEXT};
use stage::{Align, Canvas, Hints, KeyNames, Label};

use super::hints;
use super::palette::{Brush, CORNER};
use super::state::{Activity, Editor, ORIGIN};
use crate::info::ARKANOID;
use crate::rules::{BOSS_CENTRE, BOSS_RADIUS, grid_of};
use crate::view::FIELD;
use crate::view::bricks::{draw_brick, draw_capsule};

const PANEL_WIDTH: f32 = 400.0;

pub(super) fn draw_editor(mut editors: Query<(&Editor, &KeyNames, &mut Canvas, &mut Hints)>) {
    for (editor, keys, mut canvas, mut hints) in &mut editors {
        *hints = hints::hints(editor.activity);
        canvas.size = Vec2::new(1060.0, 680.0);
        match editor.activity {
            Activity::Trying(_) => {}
            Activity::Offering => {
                let of = editor
                    .leftover
                    .as_ref()
                    .map_or(&editor.destination, |it| &it.destination);
                draw_question(&mut canvas, "GO ON WITH YOUR UNSAVED DRAFT?", &of.path);
            }
            Activity::Leaving { .. } => {
                draw_question(&mut canvas, "SAVE YOUR CHANGES?", &editor.destination.path)
            }
            Activity::Painting | Activity::Titling => {
                canvas.within(ORIGIN, 1.0, |canvas| draw_level(canvas, editor));
                draw_facts(&mut canvas, editor, keys);
                draw_palette(&mut canvas, editor.brush);
            }
        }
    }
}

fn draw_question(canvas: &mut Canvas, question: &str, about: &Path) {
    canvas.label(Label::display(question, Vec2::Y * 30.0, 28.0).colour(GOLD));
    let about = Label::text(about.to_string_lossy(), Vec2::Y * -30.0, 20.0);
    canvas.label(about.at_most(1000.0).colour(DIM));
}

fn draw_level(canvas: &mut Canvas, editor: &Editor) {
    let level = editor.document.level();
    let grid = grid_of(level.extent());
    canvas.field(FIELD, ARKANOID.accent);
    for cell in level.extent().cells() {
        match level.brick(cell) {
            Some(brick) => draw_brick(canvas, grid.rect(cell), brick.into(), cell.row),
            None => canvas.frame(grid.rect(cell), 0.0, 0.5, LINE.with_alpha(0.6)),
        }
    }
    for (&cell, &bonus) in level.capsules() {
        let scale = (grid.cell_size.x / 42.0).min(1.0);
        canvas.rect(grid.rect(cell).inflate(-2.0), 6.0, GROUND.with_alpha(0.7));
        canvas.within(grid.rect(cell).center(), scale, |canvas| {
            draw_capsule(canvas, Vec2::ZERO, bonus)
        });
    }
    if level.boss > 0 {
        canvas.ring(BOSS_CENTRE, BOSS_RADIUS, 3.0, GOLD);
        canvas.label(Label::display("BOSS", BOSS_CENTRE, 16.0).colour(GOLD));
    }
    canvas.frame(grid.rect(editor.cursor).inflate(2.0), 2.0, 2.5, TEXT);
    for (line, warning) in level.warnings().into_iter().enumerate() {
        canvas.label(
            Label::text(warning, Vec2::Y * (-270.0 - 24.0 * line as f32), 16.0)
                .at_most(FIELD.width())
                .colour(GOLD),
        );
    }
}

fn draw_facts(canvas: &mut Canvas, editor: &Editor, keys: &KeyNames) {
    let level = editor.document.level();
    let mut write = |text: String, y: f32, size: f32, colour| {
        canvas.label(
            Label::text(text, Vec2::new(CORNER.x, y), size)
                .at_most(PANEL_WIDTH * 1.1)
                .colour(colour)
                .align(Align::Left),
        );
    };
    let name = editor
        .destination
        .path
        .file_name()
        .unwrap_or_default()
        .display();
    let is_unsaved = editor.document.has_unsaved_work();
    let remark = if is_unsaved { "  (not saved)" } else { "" };
    write(format!("{name}{remark}"), 308.0, 20.0, ARKANOID.accent);
    write(editor.brush.describe(), CORNER.y + 22.0, 18.0, TEXT);
    write(editor.verdict.clone(), 268.0, 18.0, GOOD);
    write(
        "A click paints, and a right click erases.".into(),
        -304.0,
        16.0,
        DIM,
    );

    let ((index, count), extent) = (editor.document.place(), level.extent());
    let caret = if editor.activity == Activity::Titling {
        "|"
    } else {
        ""
    };
    let facts: [(&[_], _); _] = [
        (&["title"], format!("Title: {}{caret}", level.title)),
        (
            &["previous_level", "next_level"],
            format!("Level {} of {count}", index + 1),
        ),
        (
            &["add_level", "remove_level"],
            "Add a level, remove this one".into(),
        ),
        (
            &["narrower", "wider"],
            format!("Columns: {}", extent.columns),
        ),
        (&["shorter", "taller"], format!("Rows: {}", extent.rows)),
        (&["enemies"], format!("Enemies: {}", level.enemies)),
        (&["boss"], format!("Boss: {} hits", level.boss)),
        (&["drops"], format!("Random capsules: {}%", level.drops)),
    ];
    for (line, (actions, fact)) in facts.into_iter().enumerate() {
        let names = actions.iter().filter_map(|action| keys.0.get(action));
        let names = names.cloned().collect::<Vec<_>>().join("  ");
        // Three lines stand above the palette, and the rest below it.
        let top = if line < 3 { 230.0 } else { -80.0 };
        let at = Vec2::new(CORNER.x, top - 26.0 * line as f32);
        canvas.label(
            Label::text(names, at, 16.0)
                .at_most(115.0)
                .colour(DIM)
                .align(Align::Left),
        );
        canvas.label(
            Label::text(fact, at + Vec2::X * 120.0, 18.0)
                .at_most(PANEL_WIDTH - 100.0)
                .align(Align::Left),
        );
    }
}

fn draw_palette(canvas: &mut Canvas, chosen: Brush) {
    for (brush, place) in Brush::swatches() {
        match brush {
            Brush::Brick(brick) => draw_brick(canvas, place.inflate(-4.0), brick.into(), 0),
            Brush::Capsule(bonus) => draw_capsule(canvas, place.center(), bonus),
        }
        if brush == chosen {
            canvas.frame(place, 4.0, 2.5, TEXT);
        }
    }
}
