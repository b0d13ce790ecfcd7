//! What the speaker gives out while matches are played.

use std::path::Path;

use bevy::audio::Decodable;
use bevy::prelude::KeyCode::{self, *};
use stage::{Comfort, Speaker};

use super::harness::TestWindow;

const SAMPLES_A_FRAME: usize = 44_100 / 60;

/// The samples of the next seconds, at full volume, from a second after some keys.
fn listen(app: &mut TestWindow, keys: &[KeyCode], seconds: usize) -> Vec<f32> {
    let mut comfort = app.world_mut().resource_mut::<Comfort>();
    (comfort.volume, comfort.music) = (100, 100);
    app.tap(keys);
    let mut stream = app.world().resource::<Speaker>().decoder();
    let frame = |_| {
        app.frames(1);
        stream.by_ref().take(SAMPLES_A_FRAME).collect::<Vec<_>>()
    };
    (0..60 * (seconds + 1))
        .flat_map(frame)
        .skip(60 * SAMPLES_A_FRAME)
        .collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// Leaves each game's sound in `target/tmp`, for
/// `ffmpeg -f f32le -ar 44100 -i target/tmp/pong.f32 pong.wav`.
#[test]
fn a_busy_match_is_heard_without_clipping_and_fast_forward_and_mute_are_silent() {
    for (game, flags) in [
        ("pong", "--mode power"),
        ("arkanoid", "--level 9"),
        ("tetris", "--rounds 9"),
    ] {
        let mut app = TestWindow::playing(&format!("{game} --seat expert --seat expert {flags}"));
        let samples = listen(&mut app, &[], 30);
        let bytes: Vec<_> = samples
            .iter()
            .flat_map(|sample| sample.to_le_bytes())
            .collect();
        std::fs::write(
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{game}.f32")),
            bytes,
        )
        .unwrap();
        // The mixer's limiter never lets a sample reach 1. Above 0.8 it is squashing the wave flat.
        assert!(
            (0.1..0.8).contains(&peak(&samples)),
            "{game}: {}",
            peak(&samples)
        );
        assert!(peak(&listen(&mut app, &[Equal, Equal], 1)) < 0.01, "{game}");
        assert!(
            peak(&listen(&mut app, &[Minus, Minus, KeyM], 1)) < 0.01,
            "{game}"
        );
    }
}
