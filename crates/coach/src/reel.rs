//! Picks the moments that are worth watching, from the course of a match and its deeds.

use sim::{Deed, Seat, TICKS_PER_SECOND, Ticks};

/// How much is shown before a moment, and how much is left free after it.
const LEAD_IN: Ticks = Ticks(5 * TICKS_PER_SECOND);
const LEAD_OUT: Ticks = Ticks(2 * TICKS_PER_SECOND);
/// The seconds over which a swing is measured. They are within the lead-in.
const SWING_SECONDS: usize = 4;
/// A smaller swing is no moment by itself.
const LEAST_SWING: f32 = 0.08;
/// What a lone seat's best stretch of scoring is worth.
const BURST_WORTH: f32 = 0.05;
/// There is room for a moment in so many seconds of a match, within these bounds.
const SECONDS_EACH: usize = 30;
const FEWEST: usize = 3;
const MOST: usize = 12;
/// What is left of a moment's claim for each one before it with the same label.
const REPEAT: f32 = 0.6;

/// A highlight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// Where to start showing it.
    pub from: Ticks,
    /// When it came.
    pub at: Ticks,
    /// Whose it was.
    pub seat: Seat,
    /// A few words to follow the seat's name, such as "Takes the lead".
    pub label: String,
    /// The greater, the better to watch.
    pub weight: f32,
}

impl Moment {
    fn new(at: Ticks, seat: Seat, label: String, weight: f32) -> Self {
        Self {
            from: at - LEAD_IN,
            at,
            seat,
            label,
            weight,
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.from < other.at + LEAD_OUT && other.from < self.at + LEAD_OUT
    }
}

/// How a match went, at the start and after each second.
pub(crate) enum Course {
    /// Each seat's chance.
    Contest(Vec<Vec<f32>>),
    /// The score of a lone seat.
    Solo(Vec<u64>),
}

/// The first reading that shows what happened at a tick.
pub(crate) fn second_after(at: Ticks) -> usize {
    at.0.div_ceil(TICKS_PER_SECOND) as usize
}

/// The best moments in order of time, with no two overlapping. `deeds` are in order of time.
pub(crate) fn pick(course: &Course, deeds: Vec<(Ticks, Deed)>) -> Vec<Moment> {
    let told: Vec<_> = (deeds.into_iter().map(|(at, deed)| weigh(course, at, deed))).collect();
    let (seconds, mut claims) = match course {
        Course::Contest(chances) => (chances.len(), swings(chances)),
        Course::Solo(scores) => (scores.len(), bursts(scores)),
    };
    // A swing that a deed explains is that deed's.
    claims.retain(|swing| {
        let since = told.partition_point(|deed| deed.at <= swing.from);
        let mut within = told[since..].iter().take_while(|deed| deed.at <= swing.at);
        !within.any(|deed| deed.weight >= swing.weight / 2.0)
    });
    let mut claims: Vec<_> = (told.into_iter().chain(claims).map(|it| (it.weight, it))).collect();

    let mut reel = Vec::new();
    while reel.len() < (seconds / SECONDS_EACH).clamp(FEWEST, MOST)
        && let Some((_, best)) = claims.iter().max_by(|one, other| one.0.total_cmp(&other.0))
    {
        let best = best.clone();
        claims.retain(|(_, moment)| !moment.overlaps(&best));
        for (claim, _) in claims.iter_mut().filter(|(_, it)| it.label == best.label) {
            *claim *= REPEAT;
        }
        reel.push(best);
    }
    reel.sort_by_key(|moment| moment.at);
    reel
}

/// A deed is worth as much more as the chance of its seat swung with it.
fn weigh(course: &Course, at: Ticks, deed: Deed) -> Moment {
    let swing = || {
        let Course::Contest(chances) = course else {
            return None;
        };
        let end = second_after(at);
        let chance = |second: usize| chances.get(second)?.get(deed.seat.index()).copied();
        let after = deed.wins.then_some(1.0).or(chance(end))?;
        Some((after - chance(end.saturating_sub(SWING_SECONDS))?).max(0.0))
    };
    let weight = deed.worth + swing().unwrap_or(0.0);
    Moment::new(at, deed.seat, deed.label, weight)
}

fn swings(chances: &[Vec<f32>]) -> Vec<Moment> {
    let swing = |second: usize| {
        let (before, after) = (
            &chances[second.saturating_sub(SWING_SECONDS)],
            &chances[second],
        );
        let gains = after
            .iter()
            .zip(before)
            .map(|(after, before)| after - before);
        let (seat, gain) = (gains.enumerate()).max_by(|one, other| one.1.total_cmp(&other.1))?;
        let leads = |chances: &[f32]| {
            let mut all = chances.iter().enumerate();
            all.all(|(other, &chance)| other == seat || chance < chances[seat])
        };
        let label = match (leads(before), leads(after)) {
            (false, true) => "Takes the lead",
            (true, true) => "Pulls away",
            (_, false) => "Fights back",
        };
        let at = Ticks(second as u32 * TICKS_PER_SECOND);
        (gain >= LEAST_SWING).then(|| Moment::new(at, Seat(seat as u8), label.into(), gain))
    };
    (1..chances.len()).filter_map(swing).collect()
}

/// A lone seat has no chance to swing, so its quickest scoring stands in.
fn bursts(scores: &[u64]) -> Vec<Moment> {
    let gain = |second: usize| {
        scores[second].saturating_sub(scores[second.saturating_sub(SWING_SECONDS)]) as f32
    };
    let best = (1..scores.len()).map(gain).fold(1.0, f32::max);
    let burst = |second: usize| {
        let label = match scores[second] {
            1 => "Scores a first point".into(),
            score => format!("Reaches {score} points"),
        };
        let at = Ticks(second as u32 * TICKS_PER_SECOND);
        Moment::new(at, Seat(0), label, BURST_WORTH * gain(second) / best)
    };
    let scoring = (1..scores.len()).filter(|&second| scores[second] > scores[second - 1]);
    scoring.map(burst).collect()
}
