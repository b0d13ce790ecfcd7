//! Where the editor's parts lie: in a wide window, and on a phone on its side or upright.

use bevy::prelude::*;
use physics::{Cell, Grid};

use super::palette::Brush;
use super::state::{Activity, Editor};
use super::tools::Tool;
use crate::rules::grid_of;

/// The side of a button. A unit is never less than a pixel.
const TARGET: f32 = 48.0;
const LINE: f32 = 20.0;
/// With less than this, the palette is folded away.
const ROOMY: Vec2 = Vec2::new(1000.0, 560.0);
const THUMBNAIL: Vec2 = Vec2::new(112.0, 86.0);

/// Something to click or tap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    Tool(Tool),
    Eraser,
    Mirror,
    Brush(Brush),
    /// Shows the brush, and unfolds the palette.
    Palette,
    Level(usize),
    AddLevel,
}

pub(super) struct Layout {
    /// Of the canvas.
    pub size: Vec2,
    pub is_roomy: bool,
    pub map: Grid,
    /// A line for the names, and two for a verdict or warnings.
    pub heading: Rect,
    pub remarks: Rect,
    pub spots: Vec<(Spot, Rect)>,
}

impl Layout {
    /// For so many pixels.
    pub(super) fn new(room: Vec2, editor: &Editor) -> Self {
        let is_tall = room.y > room.x;
        let usual = if is_tall {
            Vec2::new(400.0, 700.0)
        } else {
            Vec2::new(1240.0, 660.0)
        };
        let size =
            (room / (room / usual).min_element().max(1.0)).max(Vec2::new(8.0 * TARGET, 280.0));
        let is_roomy = size.cmpge(ROOMY).all();
        let mut rest = Rect::from_center_size(Vec2::ZERO, size.min(usual * 1.2))
            .inflate(if is_roomy { -14.0 } else { 0.0 });
        let (whole, mut spots) = (rest, Vec::new());
        let tools = Tool::ALL
            .map(Spot::Tool)
            .into_iter()
            .chain([Spot::Eraser, Spot::Mirror]);
        let levels = |count: f32| nearby_levels(editor, count as usize);
        let heading = take_top(&mut rest, LINE + 10.0).inflate(-5.0);
        if is_roomy {
            let strip = take_side(&mut rest, -THUMBNAIL.x);
            spots.extend(tile(strip, THUMBNAIL, levels(strip.height() / THUMBNAIL.y)));
            let mut panel = take_side(&mut rest, 8.0 * (TARGET + 4.0));
            spots.extend(tile(
                take_top(&mut panel, TARGET + 30.0),
                Vec2::new(TARGET + 4.0, TARGET + 18.0),
                tools,
            ));
            spots.push((Spot::Palette, take_top(&mut panel, TARGET + 8.0)));
            spots.extend(tile(
                panel,
                Vec2::new(TARGET + 4.0, TARGET - 4.0),
                Brush::all().map(Spot::Brush),
            ));
        } else {
            let mut panel = if is_tall {
                take_top(&mut rest, -3.0 * TARGET)
            } else {
                take_side(&mut rest, 4.0 * TARGET)
            };
            let across = (panel.width() / TARGET).floor().min(8.0);
            let button = Vec2::new(panel.width() / across, TARGET);
            spots.extend(tile(
                take_top(&mut panel, 8.0 / across * TARGET),
                button,
                tools,
            ));
            spots.push((Spot::Palette, take_top(&mut panel, TARGET)));
            let small = Vec2::new(panel.width() / (across * 0.75).floor(), TARGET);
            let count = (panel.size() / small + 0.01).floor().element_product();
            spots.extend(tile(panel, small, levels(count)));
        }
        if editor.activity == Activity::ChoosingBrush {
            spots = tile(whole, Vec2::splat(TARGET), Brush::all().map(Spot::Brush)).collect();
        }
        let mut rest = rest.inflate(if is_roomy { -12.0 } else { -5.0 });
        let remarks = take_top(&mut rest, -2.0 * LINE - 4.0);
        let map = fit_map(editor, rest, is_tall);
        Self {
            size,
            is_roomy,
            map,
            heading,
            remarks,
            spots,
        }
    }

    pub(super) fn spot_at(&self, point: Vec2) -> Option<Spot> {
        Some(self.spots.iter().find(|(_, rect)| rect.contains(point))?.0)
    }

    /// The cell at a point, or else the nearest.
    pub(super) fn cell_near(&self, point: Vec2) -> Cell {
        let place = (point - self.map.top_left) * Vec2::new(1.0, -1.0) / self.map.cell_size;
        Cell {
            column: (place.x as u16).min(self.map.columns - 1),
            row: (place.y as u16).min(self.map.rows - 1),
        }
    }
}

/// As large as fits in its true shape. Upright, its rows grow taller, for a finger.
fn fit_map(editor: &Editor, room: Rect, is_tall: bool) -> Grid {
    let grid = grid_of(editor.document.level().extent());
    let most = room.size() / Vec2::new(grid.columns.into(), grid.rows.into());
    let cell_size = match is_tall {
        true => most.with_y(most.min_element()),
        false => grid.cell_size * (most / grid.cell_size).min_element(),
    };
    let left = room.center().x - cell_size.x * f32::from(grid.columns) / 2.0;
    Grid {
        top_left: Vec2::new(left, room.max.y),
        cell_size,
        ..grid
    }
}

/// So many spots: the levels round the one on show, and last the button for a new one.
fn nearby_levels(editor: &Editor, count: usize) -> impl Iterator<Item = Spot> + use<> {
    let ((current, all), shown) = (editor.document.place(), count.saturating_sub(1));
    let first = current
        .saturating_sub(shown / 2)
        .min(all.saturating_sub(shown));
    (first..all)
        .take(shown)
        .map(Spot::Level)
        .chain([Spot::AddLevel])
}

/// Lays spots of one size in lines, from the top left.
fn tile(
    area: Rect,
    size: Vec2,
    spots: impl Iterator<Item = Spot>,
) -> impl Iterator<Item = (Spot, Rect)> {
    let (across, step) = (
        (area.width() / size.x + 0.01).max(1.0) as usize,
        size * Vec2::new(1.0, -1.0),
    );
    spots.enumerate().map(move |(index, spot)| {
        let corner = area.min.with_y(area.max.y)
            + step * Vec2::new((index % across) as f32, (index / across) as f32);
        (spot, Rect::from_corners(corner, corner + step))
    })
}

/// Cuts a band off the top, or for less than 0 off the bottom.
fn take_top(from: &mut Rect, height: f32) -> Rect {
    let edge = if height > 0.0 {
        &mut from.max.y
    } else {
        &mut from.min.y
    };
    let before = std::mem::replace(edge, *edge - height);
    Rect::new(from.min.x, before, from.max.x, before - height)
}

/// The same off the right, or the left.
fn take_side(from: &mut Rect, width: f32) -> Rect {
    let edge = if width > 0.0 {
        &mut from.max.x
    } else {
        &mut from.min.x
    };
    let before = std::mem::replace(edge, *edge - width);
    Rect::new(before, from.min.y, before - width, from.max.y)
}
