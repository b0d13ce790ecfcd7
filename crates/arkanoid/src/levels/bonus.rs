//! What a capsule can hold: the seven of the arcade game, and the bonuses of LBreakout.

use serde::{Deserialize, Serialize};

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

/// Each bonus in the order of the enum, with its name in level files and its mark on a capsule.
const TABLE: [(Bonus, &str, &str); 31] = [
    (Bonus::Laser, "laser", "L"),
    (Bonus::Enlarge, "enlarge", "E"),
    (Bonus::Catch, "catch", "C"),
    (Bonus::Slow, "slow", "S"),
    (Bonus::Exit, "exit", "X"),
    (Bonus::Multiball, "multiball", "M"),
    (Bonus::Life, "life", "1UP"),
    (Bonus::Ball, "ball", "+1"),
    (Bonus::Floor, "floor", "FL"),
    (Bonus::Energy, "energy", "EN"),
    (Bonus::Explosive, "explosive", "TNT"),
    (Bonus::GoldRush, "gold-rush", "$"),
    (Bonus::Magnet, "magnet", "MG"),
    (Bonus::Joker, "joker", "J"),
    (Bonus::Extend, "extend", "&"),
    (Bonus::Points200, "200", "200"),
    (Bonus::Points500, "500", "500"),
    (Bonus::Points1000, "1000", "1K"),
    (Bonus::Points2000, "2000", "2K"),
    (Bonus::Points5000, "5000", "5K"),
    (Bonus::Points10000, "10000", "10K"),
    (Bonus::Random, "random", "?"),
    (Bonus::Reset, "reset", "0"),
    (Bonus::Shrink, "shrink", "><"),
    (Bonus::Fast, "fast", ">>"),
    (Bonus::Weak, "weak", "WK"),
    (Bonus::Chaos, "chaos", "CH"),
    (Bonus::Freeze, "freeze", "ICE"),
    (Bonus::Ghost, "ghost", "GH"),
    (Bonus::Darkness, "darkness", "DK"),
    (Bonus::Curse, "curse", "CU"),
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

    /// The few characters printed on its capsule.
    pub(crate) fn mark(self) -> &'static str {
        TABLE[self as usize].2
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
