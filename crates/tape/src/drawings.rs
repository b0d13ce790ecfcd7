//! What outside bots drew. Nobody can think their thoughts again, so the tape has to hold them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{PlanKind, Seat, TICKS_PER_SECOND, Ticks};

/// The text of all the drawings of a match. What comes after that is not recorded.
const MOST_BYTES: usize = 8 << 20;
/// The text of one drawing. The largest sketch that the protocol allows is under this.
const LARGEST: usize = 96 << 10;
/// What a strip may take beyond one drawing. A bot that draws more has some of its drawings skipped.
const BYTES_A_SECOND: usize = 8 << 10;
/// One for each kind of plan and each seat, many times over.
const MOST_STRIPS: usize = 256;
/// Stands for there being nothing to draw.
const BLANK: &str = "";

/// The drawings of a match. Each stays as JSON text until it is shown, so opening a file reads none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Drawings(Vec<Strip>);

/// One kind of plan of one seat, as the ticks at which it changed. It is flat, as a track is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredStrip", from = "StoredStrip")]
struct Strip {
    seat: Seat,
    kind: String,
    /// The tick of each change, and where in `text` it starts.
    changes: Vec<(Ticks, usize)>,
    text: String,
    /// The [stamp](PlanKind::stamp) of the plan when it was last looked at.
    seen: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredStrip {
    seat: Seat,
    kind: String,
    changes: Vec<(Ticks, String)>,
}

impl Drawings {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_sound(&self) -> bool {
        let is_sound = |strip: &Strip| {
            strip.changes.is_sorted_by_key(|&(tick, _)| tick)
                && (0..strip.changes.len()).all(|change| strip.drawing(change).len() <= LARGEST)
        };
        self.0.len() <= MOST_STRIPS && self.bytes() <= MOST_BYTES && self.0.iter().all(is_sound)
    }

    /// What is new in one kind of a seat's plans, and its stamp, if there is room to record it.
    pub(crate) fn news(
        &self,
        seat: Seat,
        kind: &PlanKind,
        entity: EntityRef,
        now: Ticks,
    ) -> Option<(String, u32)> {
        let stamp = kind.stamp(entity)?;
        let allowed = LARGEST + BYTES_A_SECOND * (now.0 / TICKS_PER_SECOND) as usize;
        let is_due = |strip: &Strip| strip.seen != Some(stamp) && strip.text.len() <= allowed;
        let strip = self.find(seat, kind.name()).map(|index| &self.0[index]);
        match strip.is_none_or(is_due) {
            true if self.is_full() => Some((BLANK.into(), stamp)),
            true => Some((kind.write(entity)?, stamp)),
            false => None,
        }
    }

    /// Notes a drawing of a tick that is later than any so far.
    pub(crate) fn note(&mut self, seat: Seat, kind: &str, now: Ticks, news: (String, u32)) {
        let (json, stamp) = news;
        let fits = json.len() <= LARGEST && !self.is_full();
        if self.find(seat, kind).is_none() && self.0.len() < MOST_STRIPS {
            let (kind, changes) = (kind.into(), Vec::new());
            let stored = StoredStrip {
                seat,
                kind,
                changes,
            };
            self.0.push(stored.into());
        }
        let Some(index) = self.find(seat, kind) else {
            return;
        };
        let (strip, json) = (&mut self.0[index], if fits { &json } else { BLANK });
        strip.seen = Some(stamp);
        if strip.at(now).1 != json {
            strip.push(now, json);
        }
    }

    /// A seat's drawings at a tick, by kind, and a number that grows with each change of them.
    pub(crate) fn at(
        &self,
        seat: Seat,
        tick: Ticks,
    ) -> (usize, impl Iterator<Item = (&str, &str)>) {
        let strips = self.0.iter().filter(move |strip| strip.seat == seat);
        let edition = strips.clone().map(|strip| strip.at(tick).0).sum();
        let drawings = strips.map(move |strip| (strip.kind.as_str(), strip.at(tick).1));
        (edition, drawings)
    }

    /// Forgets what came after a tick.
    pub(crate) fn cut(&mut self, tick: Ticks) {
        for strip in &mut self.0 {
            let kept = strip.at(tick).0;
            if let Some(&(_, start)) = strip.changes.get(kept) {
                strip.text.truncate(start);
                strip.changes.truncate(kept);
            }
            strip.seen = None;
        }
    }

    fn find(&self, seat: Seat, kind: &str) -> Option<usize> {
        (self.0.iter()).position(|strip| strip.seat == seat && strip.kind == kind)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|strip| strip.text.len()).sum()
    }

    fn is_full(&self) -> bool {
        self.bytes() + LARGEST > MOST_BYTES
    }
}

impl Strip {
    fn push(&mut self, tick: Ticks, json: &str) {
        self.changes.push((tick, self.text.len()));
        self.text += json;
    }

    /// The changes up to a tick, and the last of them.
    fn at(&self, tick: Ticks) -> (usize, &str) {
        let count = self.changes.partition_point(|&(at, _)| at <= tick);
        let last = count.checked_sub(1);
        (count, last.map_or(BLANK, |last| self.drawing(last)))
    }

    fn drawing(&self, change: usize) -> &str {
        let next = self.changes.get(change + 1);
        &self.text[self.changes[change].1..next.map_or(self.text.len(), |&(_, start)| start)]
    }
}

impl From<Strip> for StoredStrip {
    fn from(strip: Strip) -> Self {
        let change = |index: usize| (strip.changes[index].0, strip.drawing(index).into());
        Self {
            changes: (0..strip.changes.len()).map(change).collect(),
            seat: strip.seat,
            kind: strip.kind,
        }
    }
}

impl From<StoredStrip> for Strip {
    fn from(stored: StoredStrip) -> Self {
        let mut strip = Self {
            seat: stored.seat,
            kind: stored.kind,
            changes: Vec::new(),
            text: String::new(),
            seen: None,
        };
        for (tick, json) in &stored.changes {
            strip.push(*tick, json);
        }
        strip
    }
}

#[cfg(test)]
mod tests {
    use sim::Plans;

    use super::*;

    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Scribble(String);

    /// Records a bot that draws so many bytes anew on each of so many ticks.
    fn record(bytes: usize, ticks: impl Iterator<Item = u32>) -> Drawings {
        let mut app = App::new();
        Plans::register::<Scribble>(&mut app, "scribble", |_| true);
        let (world, mut drawings) = (app.world_mut(), Drawings::default());
        let entity = world.spawn_empty().id();
        for tick in ticks {
            world.increment_change_tick();
            let scribble = Scribble(format!("{tick}{}", " ".repeat(bytes)));
            world.entity_mut(entity).insert(scribble);
            let (kind, seat) = (&Plans::kinds(world)[0], world.entity(entity));
            if let Some(news) = drawings.news(Seat(0), kind, seat, Ticks(tick)) {
                drawings.note(Seat(0), kind.name(), Ticks(tick), news);
            }
        }
        drawings
    }

    fn shown(drawings: &Drawings, tick: u32) -> String {
        let (_, mut all) = drawings.at(Seat(0), Ticks(tick));
        all.next().unwrap().1.replace([' ', '"'], "")
    }

    #[test]
    fn a_drawing_stands_until_the_next_through_storing_and_cutting() {
        let stored = serde_json::to_string(&record(5, [3, 7, 20].into_iter())).unwrap();
        let mut read: Drawings = serde_json::from_str(&stored).unwrap();
        let at = |read: &Drawings| [2, 3, 6, 7, 99].map(|tick| shown(read, tick));
        assert_eq!(at(&read), ["", "3", "3", "7", "20"]);
        read.cut(Ticks(7));
        assert_eq!(at(&read), ["", "3", "3", "7", "7"]);
    }

    #[test]
    fn a_bot_that_draws_much_has_fewer_of_its_drawings_kept() {
        let drawings = record(4000, 1..=1200);
        assert!(drawings.bytes() <= LARGEST + 10 * BYTES_A_SECOND + 4010);
        assert_eq!(shown(&drawings, 1200), "1200");
    }

    #[test]
    fn past_the_limit_of_a_match_nothing_is_shown_and_the_file_is_still_sound() {
        let drawings = record(90_000, (1..200).map(|step| step * 2000));
        assert!(drawings.is_sound());
        assert_eq!(shown(&drawings, 100_000), "100000");
        assert_eq!(shown(&drawings, 400_000), "");
    }
}
