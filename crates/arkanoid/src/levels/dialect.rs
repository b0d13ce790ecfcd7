//! Whose rules a level's bricks and capsules follow: ours, or those of LBreakoutHD.

use serde::{Deserialize, Serialize};

use super::bonus::{Bonus, Temper};
use super::brick::{Brick, Hue};

/// The colours of LBreakout's bricks `d` to `k`.
pub(crate) const LBREAKOUT_HUES: [Hue; 8] = {
    use Hue::*;
    [Red, Orange, Green, Blue, Yellow, Purple, White, Grey]
};

/// The game that a level was made for. The two give some bricks and capsules different meanings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Dialect {
    #[default]
    Own,
    LBreakout,
}

impl Dialect {
    pub(crate) fn is_own(&self) -> bool {
        *self == Self::Own
    }

    /// The hits that a brick can come to have. LBreakout's heal past what they began with.
    pub(crate) fn most_hits(self, brick: Brick) -> u8 {
        match (self, brick) {
            (Self::LBreakout, Brick::Healing(_)) => 3,
            _ => brick.hits(),
        }
    }

    /// The score for breaking a brick in `row`.
    pub(crate) fn points(self, brick: Brick, row: usize) -> u32 {
        match (self, brick) {
            (Self::Own, _) | (_, Brick::Gold) => brick.points(row),
            (_, Brick::Steel | Brick::Chaotic) => 1000,
            (_, Brick::Healing(_) | Brick::Explosive | Brick::Growing) => {
                200 * u32::from(brick.hits())
            }
            _ => 100 * u32::from(brick.hits()),
        }
    }

    /// How long an effect lasts, if that is not for the match's rules to say.
    pub(crate) fn seconds(self, bonus: Bonus) -> Option<f32> {
        use Bonus::*;
        match bonus {
            _ if self.is_own() => None,
            Freeze => Some(1.0),
            Laser | Energy => Some(5.0),
            Floor | Chaos | Explosive | Weak => Some(10.0),
            Catch | Slow | Fast | GoldRush | Darkness | Ghost | Magnet | Curse => Some(20.0),
            _ => None,
        }
    }

    /// What a magnet or a curse takes a capsule for.
    pub(crate) fn temper(self, bonus: Bonus) -> Temper {
        match (self, bonus) {
            (Self::LBreakout, Bonus::Extend) => Temper::Neutral,
            _ => bonus.temper(),
        }
    }

    /// What a random capsule can turn out to be.
    pub(crate) fn surprises(self) -> impl Iterator<Item = Bonus> + Clone {
        Bonus::all().filter(move |bonus| match bonus {
            Bonus::Random | Bonus::Exit => false,
            Bonus::Multiball | Bonus::Joker => self.is_own(),
            _ => true,
        })
    }
}
