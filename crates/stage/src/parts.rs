//! Pieces of drawing that the games share.

use bevy::prelude::*;

use crate::canvas::LEAST_DETAIL;
use crate::theme::{self, DIM, LINE, PANEL};
use crate::{Align, Canvas, Label};

impl Canvas {
    /// The ground of a playfield, with a lit edge.
    pub fn field(&mut self, field: Rect, accent: Color) {
        let edge = field.inflate(3.0);
        self.glow(edge, 6.0, 14.0, accent.with_alpha(0.35));
        self.rect(edge, 6.0, PANEL);
        self.frame(edge, 6.0, 2.0, LINE.mix(&accent, 0.35));
    }

    /// A brick or a block: darker toward its foot, with a lit top edge.
    pub fn tile(&mut self, face: Rect, colour: Color) {
        // A wall has hundreds, and each mix in sRGB would convert a colour there and back.
        let colour = self.linear(colour);
        let [foot, lit] = [(LinearRgba::BLACK, 0.42), (LinearRgba::WHITE, 0.28)]
            .map(|(other, share)| Color::from(colour.mix(&other, share)));
        self.gradient(face, foot, colour.into());
        if face.height() < 4.0 * LEAST_DETAIL * self.pixel() {
            return;
        }
        let rim = (face.size().min_element() * 0.12).max(self.pixel());

        self.gradient(
            Rect {
                min: face.min.with_y(face.max.y - rim),
                ..face
            },
            lit,
            lit,
        );
    }

    /// A figure under its caption, whose middle is at `at`.
    pub fn figure(&mut self, caption: &str, figure: String, at: Vec2, align: Align) {
        self.label(Label::text(caption, at, 15.0).colour(DIM).align(align));
        self.label(Label::display(figure, at - Vec2::Y * 23.0, 16.0).align(align));
    }

    /// Large words on a dark band across a playfield.
    pub fn banner(&mut self, words: &str, field: Rect, colour: Color) {
        let size = (field.width() * 0.9 / words.chars().count() as f32).min(32.0);
        let band = Rect::from_center_size(field.center(), Vec2::new(field.width(), 76.0));
        self.rect(band, 0.0, theme::GROUND.with_alpha(0.92));
        self.label(Label::display(words, field.center(), size).colour(colour));
    }

    /// The outline of where a bot means its paddle to be.
    pub fn goal(&mut self, paddle: Rect, colour: Color) {
        self.frame(paddle.inflate(3.0), 9.0, 1.5, colour.with_alpha(0.5));
    }

    /// A path as a row of dots, `gap` apart.
    pub fn dotted(&mut self, points: &[Vec2], gap: f32, radius: f32, colour: Color) {
        /// Far more than fit on a screen.
        const MOST_DOTS: usize = 600;
        let mut start = 0.0;
        let dots = points.windows(2).flat_map(|leg| {
            let (first, length) = (start, leg[0].distance(leg[1]));
            start = (start - length).rem_euclid(gap);
            let places = (0..).map(move |dot| first + dot as f32 * gap);
            (places.take_while(move |&along| along < length))
                .map(move |along| leg[0].lerp(leg[1], along / length))
        });
        for dot in dots.take(MOST_DOTS) {
            self.rect(
                Rect::from_center_half_size(dot, Vec2::splat(radius)),
                0.0,
                colour,
            );
        }
    }
}
