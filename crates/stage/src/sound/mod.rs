//! Sound, synthesised as it plays. One endless source mixes it all, so no entities pile up, and a
//! change of volume reaches sounds that have begun.

mod mixer;
mod voice;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::audio::{AddAudioSource, AudioPlugin, ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;
use sim::Clock;

use crate::{Comfort, Drawing, Effects, View};
use mixer::Mixer;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Speaker>()
        .add_systems(Update, hear_views.in_set(Drawing::Present));
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Speaker>()
            .add_systems(Startup, switch_on);
    }
}

const SAMPLES_PER_SECOND: u32 = 44_100;
/// Samples that are mixed at a time: 3 ms.
const BLOCK: usize = 128;
/// A match that runs faster than this makes no sound.
const FASTEST_HEARD: f32 = 2.0;

/// The shape of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Bright and hollow.
    Square,
    /// Soft.
    Triangle,
    /// Pure.
    Sine,
    /// A hiss or a rumble, by its pitch.
    Noise,
}

/// A sound effect: notes, one after another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// Their shape.
    pub wave: Wave,
    /// MIDI numbers: 60 is middle C, and 0 rests.
    pub notes: &'static [u8],
    /// The length of each.
    pub seconds: f32,
    /// Semitones that each rises by as it plays.
    pub slide: f32,
    /// From 0 to 1.
    pub loudness: f32,
}

impl Sound {
    /// A sound whose notes keep their pitch.
    pub const fn new(wave: Wave, notes: &'static [u8], seconds: f32, loudness: f32) -> Self {
        Self {
            wave,
            notes,
            seconds,
            slide: 0.0,
            loudness,
        }
    }

    /// The same, with each note rising by some semitones.
    pub const fn sliding(self, slide: f32) -> Self {
        Self { slide, ..self }
    }
}

/// Music in two parts, each of which repeats. Notes are MIDI numbers, and 0 rests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tune {
    /// Its pace when there is no danger.
    pub steps_per_minute: f32,
    /// The melody: a note for each step.
    pub lead: &'static [u8],
    /// The same for the bass.
    pub bass: &'static [u8],
}

/// Marks the views whose sounds are heard.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Audible;

/// The mixer, shared with the audio thread.
#[derive(Resource, Asset, TypePath, Clone, Default)]
pub struct Speaker(Arc<Mutex<Mixer>>);

impl Speaker {
    /// Plays a sound that belongs to no view.
    pub fn play(&self, sound: &Sound) {
        self.mixer().play(sound, 0.0);
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn switch_on(speaker: Res<Speaker>, mut sources: ResMut<Assets<Speaker>>, mut commands: Commands) {
    commands.spawn(AudioPlayer(sources.add(speaker.clone())));
}

fn hear_views(
    speaker: Res<Speaker>,
    comfort: Res<Comfort>,
    mut views: Query<(&View, &mut Effects, Has<Audible>)>,
    clocks: Query<&Clock>,
) {
    let mut mixer = speaker.mixer();
    let mut music = None;
    for (view, mut effects, audible) in &mut views {
        let (sounds, tune) = effects.take_sounds();
        let clock = clocks.get(view.game).ok();
        if let Some(clock) = clock.filter(|clock| audible && clock.speed <= FASTEST_HEARD) {
            (sounds.iter()).for_each(|(sound, semitones)| mixer.play(sound, *semitones));
            music = tune.filter(|_| !clock.paused);
        }
    }
    mixer.set_music(music);
    mixer.set_volumes(comfort.gain(comfort.effects), comfort.gain(comfort.music));
}

impl Decodable for Speaker {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream {
            speaker: self.clone(),
            block: [0.0; BLOCK],
            played: BLOCK,
        }
    }
}

/// The mixer's samples, as the audio thread takes them.
pub struct Stream {
    speaker: Speaker,
    block: [f32; BLOCK],
    played: usize,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.played == BLOCK {
            let mut mixer = self.speaker.mixer();
            self.block.fill_with(|| mixer.sample());
            self.played = 0;
        }
        self.played += 1;
        Some(self.block[self.played - 1])
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLES_PER_SECOND).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
