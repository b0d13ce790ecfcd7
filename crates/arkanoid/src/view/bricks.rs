//! How each brick and capsule looks, in play and in the editor.

use bevy::prelude::*;
use stage::theme::{BAD, DIM, GOLD, GOOD, GROUND, TEXT};
use stage::{Canvas, Label};

use super::worlds::Scenery;
use crate::levels::{Bonus, Brick, Hue, Temper};
use crate::rules::{CAPSULE_HALF_SIZE, Standing};

const INK: Color = Color::srgba(0.02, 0.02, 0.05, 0.9);

fn hue_of(brick: Brick, row: u16) -> Option<Hue> {
    match brick {
        Brick::Plain => Some(Hue::of_row(row.into())),
        Brick::Coloured(hue) => Some(hue),
        _ => None,
    }
}

fn hue_colour(hue: Hue) -> Color {
    match hue {
        Hue::White => Color::srgb_u8(0xe4, 0xe8, 0xf4),
        Hue::Orange => Color::srgb_u8(0xf7, 0x93, 0x36),
        Hue::Cyan => Color::srgb_u8(0x3c, 0xd3, 0xf0),
        Hue::Green => Color::srgb_u8(0x55, 0xd6, 0x6b),
        Hue::Red => Color::srgb_u8(0xf2, 0x4f, 0x62),
        Hue::Blue => Color::srgb_u8(0x5a, 0x86, 0xf7),
        Hue::Pink => Color::srgb_u8(0xee, 0x74, 0xd4),
        Hue::Yellow => Color::srgb_u8(0xf5, 0xdc, 0x4b),
        Hue::Purple => Color::srgb_u8(0xb4, 0x4c, 0xe6),
        Hue::Grey => Color::srgb_u8(0x66, 0x66, 0x6a),
    }
}

pub(super) fn brick_colour(brick: Brick, row: u16, scenery: Scenery) -> Color {
    let shade = |hue| scenery.shade(hue).unwrap_or_else(|| hue_colour(hue));
    match brick {
        Brick::Plain | Brick::Coloured(_) => hue_of(brick, row).map_or(TEXT, shade),
        Brick::Silver(_) => Color::srgb_u8(0xa8, 0xb2, 0xc8),
        Brick::Healing(_) => Color::srgb_u8(0x2f, 0xb8, 0x9c),
        Brick::Invisible => Color::srgb_u8(0x7c, 0x6c, 0xc4),
        Brick::Explosive => Color::srgb_u8(0xc8, 0x36, 0x2a),
        Brick::Growing => Color::srgb_u8(0x9a, 0xc4, 0x3a),
        Brick::Gold => Color::srgb_u8(0xb8, 0x8a, 0x24),
        Brick::Steel | Brick::Chaotic => Color::srgb_u8(0x55, 0x60, 0x7c),
    }
}

/// Every kind but the plain colours has a mark, so that colour is not the only cue.
pub(crate) fn draw_brick(
    canvas: &mut Canvas,
    cell: Rect,
    Standing { brick, hits }: Standing,
    row: u16,
    scenery: Scenery,
) {
    let face = cell.inflate(-1.0);
    canvas.tile(face, brick_colour(brick, row, scenery));
    let (centre, reach) = (face.center(), face.half_size().min_element() * 0.55);
    let mut strokes = |ways: &[Vec2], colour| {
        ways.iter()
            .for_each(|&way| canvas.line(centre - way * reach, centre + way * reach, 2.0, colour))
    };
    match brick {
        Brick::Explosive => strokes(
            &[Vec2::X, Vec2::Y, Vec2::splat(0.7), Vec2::new(0.7, -0.7)],
            GOLD,
        ),
        Brick::Growing => strokes(&[Vec2::X, Vec2::Y], INK),
        Brick::Chaotic => strokes(&[Vec2::ONE, Vec2::new(1.0, -1.0)], TEXT),
        Brick::Gold => canvas.frame(face.inflate(-3.0), 0.0, 1.5, GOLD),
        Brick::Steel => canvas.frame(face.inflate(-3.0), 0.0, 1.5, DIM),
        Brick::Plain | Brick::Coloured(_) => {
            // There are eight patterns, and LBreakout's two colours take those that it lacks.
            let pattern = match hue_of(brick, row).unwrap_or(Hue::White) {
                Hue::Purple => Hue::Pink,
                Hue::Grey => Hue::Cyan,
                hue => hue,
            };
            canvas.pattern(face, pattern as usize);
        }
        Brick::Silver(_) | Brick::Healing(_) | Brick::Invisible => {
            // A pip for each hit that it has left.
            let gap = (face.width() / f32::from(hits + 1)).min(7.0);
            let rounding = if let Brick::Healing(_) = brick {
                gap
            } else {
                0.0
            };
            for pip in 0..hits {
                let at = centre + Vec2::X * gap * (f32::from(pip) - f32::from(hits - 1) / 2.0);
                canvas.rect(
                    Rect::from_center_size(at, Vec2::splat(gap * 0.6)),
                    rounding,
                    INK,
                );
            }
        }
    }
}

/// Whether it is good or bad.
pub(super) fn capsule_colour(bonus: Bonus) -> Color {
    match bonus.temper() {
        Temper::Good if bonus.points().is_some() => GOLD,
        Temper::Good => GOOD,
        Temper::Neutral => DIM,
        Temper::Bad => BAD,
    }
}

/// Its picture, with no glow.
pub(crate) fn draw_capsule(canvas: &mut Canvas, at: Vec2, bonus: Bonus) {
    canvas.picture(&bonus.picture(), at, CAPSULE_HALF_SIZE.x / 1.4);
    if let Some(points) = bonus.points() {
        let figure = if points < 1000 {
            points.to_string()
        } else {
            format!("{}k", points / 1000)
        };
        canvas.label(Label::text(figure, at, 16.0).colour(GROUND));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_capsule_has_a_picture() {
        assert!(Bonus::all().all(|bonus| stage::art::has_picture(&bonus.picture())));
    }
}
