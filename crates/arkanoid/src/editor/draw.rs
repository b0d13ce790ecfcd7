//! Draws the editor, and puts up its questions.

use bevy::prelude::*;
use stage::theme::{BAD, DIM, GOLD, GOOD, GROUND, LINE, PANEL, TEXT};
use stage::{Align, Canvas, Hints, Label, Prompt};

use super::layout::{Layout, Spot};
use super::palette::Brush;
use super::prompts::{hints, prompt};
use super::state::{Activity, Editor};
use super::tools::Area;
use crate::info::ARKANOID;
use crate::levels::Level;
use crate::rules::{BOSS_CENTRE, BOSS_RADIUS, grid_of};
use crate::shelf::title_of;
use crate::view::bricks::{draw_brick, draw_capsule};
use crate::view::{Scenery, sketch};

pub(super) fn draw_editor(
    mut editors: Query<(Entity, &Editor, &mut Canvas, &mut Hints, Option<&Prompt>)>,
    mut commands: Commands,
) {
    for (entity, editor, mut canvas, mut shown, asked) in &mut editors {
        match prompt(editor) {
            wanted if wanted.as_ref() == asked => {}
            Some(prompt) => _ = commands.entity(entity).try_insert(prompt),
            None => _ = commands.entity(entity).try_remove::<Prompt>(),
        }
        *shown = hints(editor.activity, canvas.is_touched());
        let layout = Layout::new(canvas.room(), editor);
        canvas.size = layout.size;
        match editor.activity {
            Activity::Trying(_) => continue,
            Activity::ChoosingBrush => {}
            _ => {
                draw_level(&mut canvas, editor, &layout);
                write_words(&mut canvas, editor, &layout);
            }
        }
        for &(spot, place) in &layout.spots {
            draw_spot(&mut canvas, editor, spot, place.inflate(-2.0));
        }
    }
}

fn scenery(index: usize) -> Scenery {
    Scenery::of(index, false)
}

fn draw_level(canvas: &mut Canvas, editor: &Editor, Layout { map, .. }: &Layout) {
    let (level, scenery, bounds) = (
        editor.document.level(),
        scenery(editor.document.place().0),
        map.bounds(),
    );
    canvas.field(bounds, ARKANOID.accent);
    canvas.sky(scenery.backdrop(), bounds);
    for cell in level.extent().cells() {
        match level.brick(cell) {
            Some(brick) => draw_brick(canvas, map.rect(cell), brick.into(), cell.row, scenery),
            None => canvas.frame(map.rect(cell), 0.0, 0.5, DIM.with_alpha(0.12)),
        }
    }
    for (&cell, &bonus) in level.capsules() {
        let scale = (map.cell_size / Vec2::new(44.0, 26.0)).min_element();
        canvas.rect(map.rect(cell).inflate(-2.0), 6.0, GROUND.with_alpha(0.7));
        canvas.within(map.rect(cell).center(), scale, |canvas| {
            draw_capsule(canvas, Vec2::ZERO, bonus)
        });
    }
    if level.boss > 0 {
        let field = grid_of(level.extent());
        let scale = map.cell_size / field.cell_size;
        let centre = map.top_left + (BOSS_CENTRE - field.top_left) * scale;
        for part in ["warden.horns", "warden.head", "warden.jaw", "warden.helm"] {
            canvas.picture(part, centre, BOSS_RADIUS * scale.min_element());
        }
    }
    if editor.has_mirror {
        let ends = [bounds.min.y, bounds.max.y].map(|y| bounds.center().with_y(y));
        canvas.dotted(&ends, 10.0, 1.5, TEXT);
    }
    let verdict = editor.verdict.iter().filter(|it| it.level == *level);
    for &cell in verdict.flat_map(|it| &it.unreached) {
        canvas.frame(map.rect(cell), 2.0, 5.0, GROUND);
        canvas.frame(map.rect(cell), 2.0, 3.0, BAD);
    }
    if let Some(Area(first, last)) = editor.selection {
        let marked = map.rect(first).union(map.rect(last));
        canvas.rect(marked, 2.0, GOLD.with_alpha(0.06));
        canvas.frame(marked.inflate(2.0), 3.0, 2.5, GOLD);
    }
    if !canvas.is_touched() {
        canvas.frame(map.rect(editor.cursor).inflate(2.0), 2.0, 2.5, TEXT);
    }
}

fn write_words(canvas: &mut Canvas, editor: &Editor, layout: &Layout) {
    let mut write = |words: String, within: Rect, line: usize, (size, colour): (f32, Color)| {
        let at = Vec2::new(within.min.x, within.max.y - 12.0 - 20.0 * line as f32);
        let label = Label::text(words, at, size).at_most(within.width());
        canvas.label(label.colour(colour).align(Align::Left));
    };
    let (level, set) = (editor.document.level(), title_of(&editor.destination.path));
    let remark = if editor.document.has_unsaved_work() {
        " (not saved)"
    } else {
        ""
    };
    let heading = format!("{set}{remark}  ·  {}", editor.place_in_words());
    write(
        heading,
        layout.heading,
        0,
        (if layout.is_roomy { 20.0 } else { 16.0 }, ARKANOID.accent),
    );
    let (lines, colour) = match editor.verdict.as_ref().filter(|it| it.level == *level) {
        Some(verdict) => (
            verdict.lines.clone(),
            if verdict.unreached.is_empty() {
                GOOD
            } else {
                GOLD
            },
        ),
        None if level.bricks().count() == 0 => (vec!["Choose a brick, and paint.".into()], DIM),
        None => (level.warnings(), GOLD),
    };
    for (line, words) in lines.into_iter().enumerate() {
        write(
            words,
            layout.remarks,
            line,
            (if layout.is_roomy { 16.0 } else { 14.0 }, colour),
        );
    }
}

fn draw_spot(canvas: &mut Canvas, editor: &Editor, spot: Spot, place: Rect) {
    let is_on = match spot {
        Spot::Tool(tool) => tool == editor.tool,
        Spot::Eraser => editor.is_erasing,
        Spot::Mirror => editor.has_mirror,
        Spot::Brush(brush) => brush == editor.brush,
        Spot::Level(index) => index == editor.document.place().0,
        Spot::Palette | Spot::AddLevel => false,
    };
    canvas.rect(place, 6.0, PANEL);
    match spot {
        Spot::Tool(tool) => draw_icon(canvas, tool.names(), place),
        Spot::Eraser => draw_icon(canvas, ("Erase", "tool.eraser"), place),
        Spot::Mirror => draw_icon(canvas, ("Mirror", "tool.mirror"), place),
        Spot::AddLevel => draw_icon(canvas, ("Add a level", "plus"), place),
        Spot::Brush(brush) => draw_brush(canvas, brush, place.center()),
        Spot::Level(index) => draw_thumbnail(canvas, editor.document.nth(index), index, place),
        Spot::Palette => {
            let start = place.center().with_x(place.min.x + 28.0);
            draw_brush(canvas, editor.brush, start);
            let label = Label::text(editor.brush.describe(), start + Vec2::X * 28.0, 16.0);
            canvas.label(label.at_most(place.width() - 60.0).align(Align::Left));
        }
    }
    let (width, colour) = if is_on {
        (3.0, ARKANOID.accent)
    } else {
        (1.0, LINE)
    };
    canvas.frame(place, 6.0, width, colour);
}

/// With its name under it, where there is room.
fn draw_icon(canvas: &mut Canvas, (name, picture): (&'static str, &str), place: Rect) {
    let is_named = place.height() > 56.0;
    canvas.picture(
        picture,
        place.center() + Vec2::Y * 9.0 * f32::from(is_named),
        11.0,
    );
    if is_named {
        canvas.label(Label::fixed(name, place.center() - Vec2::Y * 19.0, 14.0).colour(DIM));
    }
}

fn draw_brush(canvas: &mut Canvas, brush: Brush, at: Vec2) {
    match brush {
        Brush::Brick(brick) => draw_brick(
            canvas,
            Rect::from_center_size(at, Vec2::new(38.0, 22.0)),
            brick.into(),
            0,
            scenery(0),
        ),
        Brush::Capsule(bonus) => draw_capsule(canvas, at, bonus),
    }
}

fn draw_thumbnail(canvas: &mut Canvas, level: &Level, index: usize, place: Rect) {
    let (focus, shapes) = sketch(level, scenery(index));
    let scale = (place.inflate(-4.0).size() / focus.size()).min_element();
    canvas.within(place.center() - focus.center() * scale, scale, |canvas| {
        for (rect, colour) in shapes {
            canvas.gradient(rect, colour, colour);
        }
    });
    let number = Label::text(
        (index + 1).to_string(),
        place.min + Vec2::new(6.0, 11.0),
        14.0,
    );
    canvas.label(number.align(Align::Left));
}
