//! Each seat's chance of winning a recorded match.

use tape::Recording;

use crate::file::JudgeFile;
use crate::scales::by_score;
use crate::side::sides;

/// Each seat's chance of winning after so many whole seconds. They sum to 1, and rest on nothing
/// that came later. There are none for a lone seat, or past the last reading.
pub fn chances(recording: &Recording, second: usize) -> Vec<f32> {
    let (game, readings) = (recording.game(), recording.readings());
    let Some(now @ [first, _, ..]) = readings.get(second).map(Vec::as_slice) else {
        return Vec::new();
    };
    let sides = sides(game, &recording.notes, &readings[0], now);
    let file = JudgeFile::of(game);
    match file.as_ref().and_then(|file| file.scales(first.mode)) {
        Some(scales) => scales.chances(&sides),
        None => by_score(&sides),
    }
}
