//! One seat's intents, kept as the ticks at which they changed.

use serde::{Deserialize, Serialize};
use sim::Ticks;

/// One seat's intents. It is two flat lists, so that an autosave can copy an hour of it at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<i32>", try_from = "Vec<i32>")]
pub struct Track {
    /// The tick of each change, and where in `numbers` its intent starts.
    changes: Vec<(Ticks, u32)>,
    numbers: Vec<i32>,
}

impl Track {
    /// Notes the intent of a tick that is later than any so far.
    pub fn note(&mut self, tick: Ticks, intent: &[i32]) {
        if self.at(tick) != Some(intent) {
            self.changes.push((tick, self.numbers.len() as u32));
            self.numbers.extend(intent);
        }
    }

    /// The intent of a tick.
    pub fn at(&self, tick: Ticks) -> Option<&[i32]> {
        Some(self.intent(self.changes_by(tick).checked_sub(1)?))
    }

    /// Forgets what came after a tick.
    pub(crate) fn cut(&mut self, tick: Ticks) {
        let kept = self.changes_by(tick);
        if let Some(&(_, start)) = self.changes.get(kept) {
            self.numbers.truncate(start as usize);
            self.changes.truncate(kept);
        }
    }

    fn changes_by(&self, tick: Ticks) -> usize {
        self.changes
            .partition_point(|&(changed, _)| changed <= tick)
    }

    fn intent(&self, change: usize) -> &[i32] {
        let end = self
            .changes
            .get(change + 1)
            .map_or(self.numbers.len(), |&(_, start)| start as usize);
        &self.numbers[self.changes[change].1 as usize..end]
    }
}

/// For each change: the ticks since the last, how many numbers it has, and how far each is from
/// the last change's. A mouse then gives small numbers, which compress well.
impl From<Track> for Vec<i32> {
    fn from(track: Track) -> Self {
        let mut coded = Self::new();
        let (mut last_tick, mut last) = (Ticks(0), &[][..]);
        for (index, &(tick, _)) in track.changes.iter().enumerate() {
            let intent = track.intent(index);
            coded.extend([(tick - last_tick).0 as i32, intent.len() as i32]);
            let pairs = intent.iter().zip(or_zeros(last));
            coded.extend(pairs.map(|(new, old)| new.wrapping_sub(old)));
            (last_tick, last) = (tick, intent);
        }
        coded
    }
}

impl TryFrom<Vec<i32>> for Track {
    type Error = &'static str;

    fn try_from(coded: Vec<i32>) -> Result<Self, Self::Error> {
        const DAMAGED: &str = "a seat's intents are damaged";
        let mut track = Self::default();
        let mut tick = Ticks(0);
        let mut last = Vec::new();
        let mut rest = &coded[..];
        while let &[wait @ 1..=i32::MAX, count @ 0..=i32::MAX, ref more @ ..] = rest {
            let (steps, more) = more.split_at_checked(count as usize).ok_or(DAMAGED)?;
            last = steps
                .iter()
                .zip(or_zeros(&last))
                .map(|(step, old)| old.wrapping_add(*step))
                .collect();
            tick = tick + Ticks(wait as u32);
            track.note(tick, &last);
            rest = more;
        }
        rest.is_empty().then_some(track).ok_or(DAMAGED)
    }
}

fn or_zeros(numbers: &[i32]) -> impl Iterator<Item = i32> {
    numbers.iter().copied().chain(std::iter::repeat(0))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_intent_comes_back_after_coding_and_cutting(
            intents in vec(vec(prop_oneof![-1..2, any::<i32>()], 0..3), 1..40),
            cut in 1..40_u32,
        ) {
            let mut track = Track::default();
            (1..).zip(&intents).for_each(|(tick, intent)| track.note(Ticks(tick), intent));
            let mut read = Track::try_from(Vec::from(track)).unwrap();
            read.cut(Ticks(cut));
            for (tick, intent) in (1..=cut).zip(&intents) {
                prop_assert_eq!(read.at(Ticks(tick)), Some(&intent[..]));
            }
            prop_assert_eq!(read.at(Ticks(99)), read.at(Ticks(cut)));
        }
    }
}
