//! Draws what a coach marks on a field.

use bevy::prelude::*;
use sim::{Mark, Remark};

use crate::theme::{BAD, GOLD, GOOD};
use crate::{Canvas, Label};

impl Canvas {
    /// A remark, each of whose units is `unit` long. What went wrong is dotted, so that it differs
    /// from what is right by more than its colour.
    pub fn remark(&mut self, remark: &Remark, unit: f32) {
        let tones = [
            (&remark.aside, GOLD, 1.5),
            (&remark.wrong, BAD, 0.0),
            (&remark.right, GOOD, 3.5),
        ];
        for (marks, colour, width) in tones {
            for mark in marks {
                self.mark(mark, unit, colour, width);
            }
        }
    }

    /// With no `width`, its lines are dotted.
    fn mark(&mut self, mark: &Mark, unit: f32, colour: Color, width: f32) {
        let stroke = |canvas: &mut Self, points: &[Vec2]| {
            let points: Vec<_> = points.iter().map(|&it| it * unit).collect();
            match width {
                0.0 => canvas.dotted(&points, 7.5, 2.2, colour),
                _ => canvas.path(points, width, colour),
            }
        };
        let fill = |canvas: &mut Self, Rect { min, max }| {
            canvas.rect(
                Rect::from_corners(min * unit, max * unit),
                0.0,
                colour.with_alpha(0.06 + 0.02 * width),
            );
        };
        match mark {
            &Mark::Area(area) => {
                fill(self, area);
                let Rect { min, max } = area;
                stroke(self, &[min, min.with_x(max.x), max, min.with_y(max.y), min]);
            }
            Mark::Cells(cells) => {
                for &cell in cells {
                    let middle = cell.as_vec2() + 0.5;
                    fill(self, Rect::from_center_size(middle, Vec2::ONE));
                    let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter();
                    for way in ways.filter(|&way| !cells.contains(&(cell + way))) {
                        let (out, along) = (way.as_vec2() / 2.0, way.perp().as_vec2() / 2.0);
                        stroke(self, &[middle + out - along, middle + out + along]);
                    }
                }
            }
            Mark::Path(points) => stroke(self, points),
            Mark::Words(at, words) => {
                self.label(Label::text(words, *at * unit, 20.0).colour(colour))
            }
        }
    }
}
