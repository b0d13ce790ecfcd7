//! Adds up the effects and the music, and keeps the sum from clipping.

use super::voice::Voice;
use super::{SAMPLES_PER_SECOND, Sound, Tune, Wave};

const MOST_EFFECTS: usize = 10;
/// The same effect twice within this time would only be louder.
const LEAST_GAP_SECONDS: f32 = 0.035;
/// How much quicker the music is at the height of danger.
const HURRY: f32 = 0.5;
const EFFECTS_LEVEL: f32 = 0.5;
const MUSIC_LEVEL: f32 = 0.22;
/// No sample is louder: 1 dB under full scale.
const CEILING: f32 = 0.89;

#[derive(Default)]
pub(super) struct Mixer {
    effects: Vec<Voice>,
    notes: Vec<Voice>,
    music: Option<(Tune, f32)>,
    /// The step of the tune that sounds next, and the seconds until it does.
    step: usize,
    wait: f32,
    effects_volume: f32,
    music_volume: f32,
}

impl Mixer {
    pub(super) fn play(&mut self, sound: &Sound, semitones_up: f32) {
        let repeats = |voice: &Voice| voice.sound == *sound && voice.age < LEAST_GAP_SECONDS;
        if self.effects.len() < MOST_EFFECTS && !self.effects.iter().any(repeats) {
            self.effects.push(Voice::new(*sound, semitones_up));
        }
    }

    /// A tune and the danger, from 0 to 1. After a silence the tune goes on where it was.
    pub(super) fn set_music(&mut self, music: Option<(Tune, f32)>) {
        self.music = music;
    }

    pub(super) fn set_volumes(&mut self, effects: f32, music: f32) {
        (self.effects_volume, self.music_volume) = (effects, music);
    }

    pub(super) fn sample(&mut self) -> f32 {
        self.advance_music();
        let sum = mix(&mut self.effects) * EFFECTS_LEVEL * self.effects_volume
            + mix(&mut self.notes) * MUSIC_LEVEL * self.music_volume;
        CEILING * sum.tanh()
    }

    fn advance_music(&mut self) {
        let Some((tune, danger)) = self.music else {
            return;
        };
        self.wait -= 1.0 / SAMPLES_PER_SECOND as f32;
        if self.wait > 0.0 {
            return;
        }
        let seconds = 60.0 / (tune.steps_per_minute * (1.0 + HURRY * danger.clamp(0.0, 1.0)));
        for (part, wave, loudness) in [
            (tune.lead, Wave::Square, 0.6),
            (tune.bass, Wave::Triangle, 1.0),
        ] {
            let at = self.step % part.len().max(1);
            let note = Sound {
                wave,
                notes: part.get(at..=at).unwrap_or_default(),
                seconds: seconds * 1.6,
                slide: 0.0,
                loudness,
            };
            self.notes.push(Voice::new(note, 0.0));
        }
        self.step += 1;
        self.wait += seconds;
    }
}

fn mix(voices: &mut Vec<Voice>) -> f32 {
    let mut sum = 0.0;
    voices.retain_mut(|voice| voice.sample().map(|sample| sum += sample).is_some());
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    const A4: Sound = Sound {
        wave: Wave::Sine,
        notes: &[69],
        seconds: 1.0,
        slide: 0.0,
        loudness: 1.0,
    };
    const TUNE: Tune = Tune {
        steps_per_minute: 240.0,
        lead: &[69, 72],
        bass: &[45],
    };

    fn loud() -> Mixer {
        let mut mixer = Mixer::default();
        mixer.set_volumes(1.0, 1.0);
        mixer
    }

    fn one_second(mixer: &mut Mixer) -> Vec<f32> {
        (0..SAMPLES_PER_SECOND).map(|_| mixer.sample()).collect()
    }

    #[test]
    fn a_note_has_its_pitch_and_twelve_semitones_double_it() {
        for (semitones, hertz) in [(0.0, 440), (12.0, 880)] {
            let mut mixer = loud();
            mixer.play(&A4, semitones);
            let samples = one_second(&mut mixer);
            let rises = |pair: &&[f32]| pair[0] < 0.0 && pair[1] >= 0.0;
            assert!(samples.windows(2).filter(rises).count().abs_diff(hertz) <= 1);
        }
    }

    #[test]
    fn a_pile_of_sounds_neither_clips_nor_grows() {
        let mut mixer = loud();
        mixer.set_music(Some((TUNE, 1.0)));
        for slide in 0..1000 {
            let slide = slide as f32 / 1000.0;
            mixer.play(&Sound { slide, ..A4 }, 0.0);
        }
        assert_eq!(mixer.effects.len(), MOST_EFFECTS);
        let peak = one_second(&mut mixer).into_iter().fold(0.0, f32::max);
        assert!((0.5..=CEILING).contains(&peak), "{peak}");
    }

    #[test]
    fn music_quickens_with_danger() {
        let steps = [0.0, 1.0].map(|danger| {
            let mut mixer = loud();
            mixer.set_music(Some((TUNE, danger)));
            (0..SAMPLES_PER_SECOND * 19 / 10).for_each(|_| _ = mixer.sample());
            mixer.step
        });
        assert_eq!(steps, [8, 12]);
    }

    #[test]
    fn turning_the_volume_down_silences_what_is_playing() {
        let mut mixer = loud();
        mixer.play(&A4, 0.0);
        mixer.set_volumes(0.0, 1.0);
        assert!(one_second(&mut mixer).iter().all(|&sample| sample == 0.0));
    }
}
