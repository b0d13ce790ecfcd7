//! One sound as it plays.

use std::f32::consts::TAU;

use sim::Dice;

use super::{SAMPLES_PER_SECOND, Sound, Wave};

/// A note takes this long to swell, since a sudden start clicks.
const ATTACK_SECONDS: f32 = 0.003;

pub(super) struct Voice {
    pub(super) sound: Sound,
    /// Seconds since it began.
    pub(super) age: f32,
    semitones_up: f32,
    /// How far it is through one cycle of its wave.
    phase: f32,
    noise: f32,
    dice: Dice,
}

impl Voice {
    pub(super) fn new(sound: Sound, semitones_up: f32) -> Self {
        Self {
            sound,
            age: 0.0,
            semitones_up,
            phase: 0.0,
            noise: 0.0,
            dice: Dice::new(0, 0),
        }
    }

    /// From −1 to 1, until it is over.
    pub(super) fn sample(&mut self) -> Option<f32> {
        let sound = self.sound;
        let place = self.age / sound.seconds.max(ATTACK_SECONDS);
        let &note = sound.notes.get(place as usize)?;
        self.age += 1.0 / SAMPLES_PER_SECOND as f32;
        if note == 0 {
            return Some(0.0);
        }
        let through = place.fract();
        let pitch = f32::from(note) + self.semitones_up + sound.slide * through;
        let hertz = 440.0 * ((pitch - 69.0) / 12.0).exp2();
        let swell = (through * sound.seconds / ATTACK_SECONDS).min(1.0);
        Some(self.wave(hertz) * swell * (1.0 - through) * sound.loudness.clamp(0.0, 1.0))
    }

    fn wave(&mut self, hertz: f32) -> f32 {
        let before = self.phase;
        self.phase = (before + hertz / SAMPLES_PER_SECOND as f32).fract();
        let sine = || (self.phase * TAU).sin();
        match self.sound.wave {
            // With its corners rounded, or its harmonics would fold back as a rasp.
            Wave::Square => (sine() * 6.0).tanh() * 0.6,
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Sine => sine(),
            Wave::Noise => {
                if (before * 8.0).floor() != (self.phase * 8.0).floor() {
                    self.noise = self.dice.between(-1.0, 1.0);
                }
                self.noise
            }
        }
    }
}
