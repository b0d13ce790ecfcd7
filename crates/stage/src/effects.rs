//! Sparks, pop-ups, flashes, shaking and sounds. They run on real time and have their own
//! randomness, so no match feels them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use sim::Dice;

use crate::{Canvas, Drawing, Label, Sound, Tune};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_effects.in_set(Drawing::Effects))
        .add_systems(
            Update,
            shake_views.after(Drawing::Effects).before(Drawing::Present),
        );
}

/// Fast-forward asks for far more than can be seen.
const MOST_SPARKS: usize = 300;
const MOST_POP_UPS: usize = 8;
const SPARK_SECONDS: f32 = 0.5;
const POP_UP_SECONDS: f32 = 0.9;
/// The share of its speed that a spark keeps after a second.
const SPARK_DRAG: f32 = 0.02;
/// The same for shaking.
const SHAKE_DRAG: f32 = 1e-5;
const FLASH_SECONDS: f32 = 0.15;
/// More than three flashes a second can bring on a seizure.
const LEAST_FLASH_GAP_SECONDS: f32 = 0.34;

/// The effects in flight on a view. Places and lengths are in its canvas's own units.
#[derive(Component)]
pub struct Effects {
    sparks: Vec<Spark>,
    pop_ups: Vec<(Label, f32)>,
    flash: (Rect, Color),
    flash_age: f32,
    shake: f32,
    sounds: Vec<(Sound, f32)>,
    music: Option<(Tune, f32)>,
    calm: bool,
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
            flash: default(),
            flash_age: LEAST_FLASH_GAP_SECONDS,
            shake: 0.0,
            sounds: Vec::new(),
            music: None,
            calm: false,
            dice: Dice::new(0, 0),
        }
    }
}

impl Effects {
    /// Throws `count` sparks from all over `from`, each about `reach` far.
    pub fn burst(&mut self, from: Rect, colour: Color, count: usize, reach: f32) {
        if self.calm {
            return;
        }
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

    /// Lights up `area` for a moment, unless something has only just flashed.
    pub fn flash(&mut self, area: Rect, colour: Color) {
        if !self.calm && self.flash_age >= LEAST_FLASH_GAP_SECONDS {
            (self.flash, self.flash_age) = ((area, colour), 0.0);
        }
    }

    /// Shakes the view by up to `reach`.
    pub fn shake(&mut self, reach: f32) {
        if !self.calm {
            self.shake = self.shake.max(reach);
        }
    }

    /// Whether the player has asked for less motion. Leave out trails and squashing then.
    pub fn is_calm(&self) -> bool {
        self.calm
    }

    /// Plays a sound, raised by some semitones.
    pub fn play(&mut self, sound: &Sound, semitones_up: f32) {
        self.sounds.push((*sound, semitones_up));
    }

    /// Plays a tune for this frame. It quickens as `danger` goes from 0 to 1.
    pub fn music(&mut self, tune: &Tune, danger: f32) {
        self.music = Some((*tune, danger));
    }

    pub(crate) fn take_sounds(&mut self) -> (Vec<(Sound, f32)>, Option<(Tune, f32)>) {
        (std::mem::take(&mut self.sounds), self.music.take())
    }
}

fn draw_effects(time: Res<Time<Real>>, mut views: Query<(&mut Effects, &mut Canvas)>) {
    let seconds = time.delta_secs();
    let drag = SPARK_DRAG.powf(seconds);
    for (mut effects, mut canvas) in &mut views {
        effects.calm = canvas.comfort.reduced_motion;
        let (area, colour) = effects.flash;
        let left = 1.0 - effects.flash_age / FLASH_SECONDS;
        if left > 0.0 {
            canvas.rect(area, 0.0, colour.with_alpha(colour.alpha() * left * left));
        }
        effects.flash_age += seconds;
        effects.sparks.retain_mut(|spark| {
            let half_size = Vec2::splat(spark.half_size * spark.life.sqrt());
            let square = Rect::from_center_half_size(spark.at, half_size);
            canvas.rect(square, 0.0, spark.colour.with_alpha(spark.life));
            spark.at += spark.velocity * seconds;
            spark.velocity *= drag;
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

/// Moves each view from where it has just been fitted.
fn shake_views(time: Res<Time<Real>>, mut views: Query<(&mut Effects, &Canvas, &mut Transform)>) {
    for (mut effects, canvas, mut transform) in &mut views {
        let pixels = effects.shake * canvas.pixels_per_unit;
        let jolt = (Vec2::from_angle(effects.dice.unit() * TAU) * pixels).round();
        transform.translation += jolt.extend(0.0);
        effects.shake *= SHAKE_DRAG.powf(time.delta_secs());
    }
}
