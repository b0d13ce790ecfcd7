//! Sparks and pop-ups. They run on real time and have their own randomness, so no match feels them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use sim::Dice;

use crate::{Canvas, Drawing, Label};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_effects.in_set(Drawing::Effects));
}

/// Fast-forward asks for far more than can be seen.
const MOST_SPARKS: usize = 300;
const MOST_POP_UPS: usize = 8;
const SPARK_SECONDS: f32 = 0.5;
const POP_UP_SECONDS: f32 = 0.9;
/// The share of its speed that a spark keeps after a second.
const SPARK_DRAG: f32 = 0.02;

/// The effects in flight on a view. Places and lengths are in its canvas's own units.
#[derive(Component)]
pub struct Effects {
    sparks: Vec<Spark>,
    pop_ups: Vec<(Label, f32)>,
    dice: Dice,
}

struct Spark {
    at: Vec2,
    velocity: Vec2,
    half_size: f32,
    colour: Color,
    /// From 1 down to 0.
    life: f32,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            sparks: Vec::new(),
            pop_ups: Vec::new(),
            dice: Dice::new(0, 0),
        }
    }
}

impl Effects {
    /// Throws `count` sparks from all over `from`, each about `reach` far.
    pub fn burst(&mut self, from: Rect, colour: Color, count: usize, reach: f32) {
        for _ in 0..count.min(MOST_SPARKS - self.sparks.len()) {
            let dice = &mut self.dice;
            let speed = reach * -SPARK_DRAG.ln() * dice.between(0.4, 1.2);
            self.sparks.push(Spark {
                at: from.min + from.size() * Vec2::new(dice.unit(), dice.unit()),
                velocity: Vec2::from_angle(dice.unit() * TAU) * speed,
                half_size: reach * dice.between(0.025, 0.06),
                colour,
                life: dice.between(0.6, 1.0),
            });
        }
    }

    /// Shows a label that drifts up and fades.
    pub fn pop_up(&mut self, label: Label) {
        if self.pop_ups.len() < MOST_POP_UPS {
            self.pop_ups.push((label, 1.0));
        }
    }
}

fn draw_effects(time: Res<Time<Real>>, mut views: Query<(&mut Effects, &mut Canvas)>) {
    let seconds = time.delta_secs();
    for (mut effects, mut canvas) in &mut views {
        effects.sparks.retain_mut(|spark| {
            let half_size = Vec2::splat(spark.half_size * spark.life.sqrt());
            let square = Rect::from_center_half_size(spark.at, half_size);
            canvas.rect(square, 0.0, spark.colour.with_alpha(spark.life));
            spark.at += spark.velocity * seconds;
            spark.velocity *= SPARK_DRAG.powf(seconds);
            spark.life -= seconds / SPARK_SECONDS;
            spark.life > 0.0
        });
        effects.pop_ups.retain_mut(|(label, life)| {
            let colour = label.colour.with_alpha((*life * 3.0).min(1.0));
            canvas.label(label.clone().colour(colour));
            label.at.y += 2.0 * label.size * seconds;
            *life -= seconds / POP_UP_SECONDS;
            *life > 0.0
        });
    }
}
