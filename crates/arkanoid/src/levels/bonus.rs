//! What a capsule can hold: the seven of the arcade game, and the bonuses of LBreakout.

use serde::{Deserialize, Serialize};
use sim::Term;

/// What a capsule gives when the paddle catches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bonus {
    Laser,
    Enlarge,
    Catch,
    Slow,
    Exit,
    Multiball,
    Life,
    Ball,
    Floor,
    Energy,
    Explosive,
    GoldRush,
    Magnet,
    Joker,
    Extend,
    Points200,
    Points500,
    Points1000,
    Points2000,
    Points5000,
    Points10000,
    Random,
    Reset,
    Shrink,
    Fast,
    Weak,
    Chaos,
    Freeze,
    Ghost,
    Darkness,
    Curse,
}

/// Whether a player wants a capsule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Temper {
    Good,
    Neutral,
    Bad,
}

/// Each bonus in the order of the enum: its name in level files, its name on screen, and what it
/// does. A level's code holds places in this table, so a new one goes at its end.
#[rustfmt::skip]
const TABLE: [(Bonus, &str, &str, &str); 31] = [
    (Bonus::Laser, "laser", "Laser", "The paddle can fire."),
    (Bonus::Enlarge, "enlarge", "Wide", "The paddle grows."),
    (Bonus::Catch, "catch", "Catch", "The ball sticks to the paddle until you launch it."),
    (Bonus::Slow, "slow", "Slow", "The ball slows down."),
    (Bonus::Exit, "exit", "Exit", "A gate opens on the right. Go through it to leave the level."),
    (Bonus::Multiball, "multiball", "Multiball", "More balls come into play."),
    (Bonus::Life, "life", "Extra life", "One more life."),
    (Bonus::Ball, "ball", "Extra ball", "One more ball comes into play."),
    (Bonus::Floor, "floor", "Floor", "No ball can fall out."),
    (Bonus::Energy, "energy", "Energy", "The ball cuts through bricks, and even steel."),
    (Bonus::Explosive, "explosive", "Bomb", "Each brick that the ball breaks takes its neighbours."),
    (Bonus::GoldRush, "gold-rush", "Gold rush", "Broken bricks drop points."),
    (Bonus::Magnet, "magnet", "Magnet", "Good capsules drift toward the paddle."),
    (Bonus::Joker, "joker", "Joker", "Collects the good capsules that are falling."),
    (Bonus::Extend, "extend", "More time", "Each running effect lasts longer."),
    (Bonus::Points200, "200", "200", "Worth the number that it shows."),
    (Bonus::Points500, "500", "500", ""),
    (Bonus::Points1000, "1000", "1,000", ""),
    (Bonus::Points2000, "2000", "2,000", ""),
    (Bonus::Points5000, "5000", "5,000", ""),
    (Bonus::Points10000, "10000", "10,000", ""),
    (Bonus::Random, "random", "Surprise", "Any other capsule, good or bad."),
    (Bonus::Reset, "reset", "Reset", "Ends every effect, good or bad."),
    (Bonus::Shrink, "shrink", "Narrow", "The paddle shrinks."),
    (Bonus::Fast, "fast", "Fast", "The ball speeds up."),
    (Bonus::Weak, "weak", "Weak", "Some hits do nothing."),
    (Bonus::Chaos, "chaos", "Chaos", "The ball bounces at random."),
    (Bonus::Freeze, "freeze", "Freeze", "The paddle cannot move."),
    (Bonus::Ghost, "ghost", "Phantom", "The paddle is there only while it moves."),
    (Bonus::Darkness, "darkness", "Darkness", "The bricks cannot be seen."),
    (Bonus::Curse, "curse", "Curse", "Bad capsules drift toward the paddle."),
];

impl Bonus {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|entry| entry.0)
    }

    /// Looks up a name from a level file, in either case.
    pub(super) fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|bonus| bonus.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// What a player calls it.
    pub(crate) fn title(self) -> &'static str {
        TABLE[self as usize].2
    }

    /// The name of its picture in `assets/art`. All points have one.
    pub(crate) fn picture(self) -> String {
        format!(
            "capsule.{}",
            self.points().map_or(self.name(), |_| "points")
        )
    }

    /// Each kind of capsule, for the pause screen.
    pub(crate) fn terms() -> Vec<Term> {
        let term = |&(bonus, _, title, says): &(Self, _, _, &'static str)| Term {
            picture: bonus.picture(),
            name: bonus.points().map_or(title, |_| "Points"),
            says,
        };
        TABLE
            .iter()
            .filter(|it| !it.3.is_empty())
            .map(term)
            .collect()
    }

    pub(crate) fn temper(self) -> Temper {
        match self {
            Self::Random | Self::Reset => Temper::Neutral,
            _ if self >= Self::Shrink => Temper::Bad,
            _ => Temper::Good,
        }
    }

    /// Whether it is an effect that lasts for a time.
    pub(crate) fn is_lasting(self) -> bool {
        use Bonus::*;
        let acts_at_once = matches!(
            self,
            Multiball | Life | Ball | Joker | Extend | Random | Reset
        );
        !acts_at_once && self.points().is_none()
    }

    /// The score of a capsule that holds nothing but points.
    pub(crate) fn points(self) -> Option<u32> {
        Some(match self {
            Self::Points200 => 200,
            Self::Points500 => 500,
            Self::Points1000 => 1000,
            Self::Points2000 => 2000,
            Self::Points5000 => 5000,
            Self::Points10000 => 10_000,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bonus_is_found_by_its_own_name() {
        for (index, bonus) in Bonus::all().enumerate() {
            assert_eq!(bonus as usize, index);
            assert_eq!(Bonus::from_name(&bonus.name().to_uppercase()), Some(bonus));
        }
    }
}
