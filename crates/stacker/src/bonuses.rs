//! What TETR.IO adds to an attack table: the surge, logarithms, and the opener phase.

use serde::{Deserialize, Serialize};

use crate::{Attack, Clear, Lock, Streak};

/// Additions to an [`Attack`] table. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bonuses {
    /// A chain of this many difficult clears, or more, sends a surge when it breaks. 0 is never.
    pub surge_from: u32,
    /// The surge of the shortest such chain. Each further clear adds a line.
    pub surge_lines: u32,
    /// With this as k, a clear after n in a row sends ln(1 + k n) at least, from n = 2.
    pub combo_logarithm: f64,
    /// With this as k, a difficult clear after n others sends about 1 + ln(1 + k n) more.
    pub chain_logarithm: f64,
    /// Lines added to a difficult clear that takes garbage with it.
    pub garbage_clear: u32,
    /// Any perfect clear counts as a difficult one.
    pub perfect_clear_chains: bool,
    /// For so many pieces of a round, an attack may [cancel twice over](Self::spare_cancelling).
    pub opener_pieces: u32,
}

/// What a locked piece was, and what it sends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strike {
    /// The piece as the tables saw it.
    pub clear: Clear,
    /// Lines in the order that they are sent: a surge in three parts, the clear, a perfect clear.
    pub parts: [u32; 5],
}

impl Strike {
    /// The lines in all, before any cancelling.
    pub fn lines(&self) -> u32 {
        self.parts.into_iter().fold(0, u32::saturating_add)
    }
}

impl Bonuses {
    /// Counts a locked piece in its streak, and works out its attack. `dug` says that it cleared
    /// garbage, and all but the line for that is multiplied before it is rounded down.
    pub fn strike(
        &self,
        attack: &Attack,
        streak: &mut Streak,
        lock: Lock,
        dug: bool,
        multiplier: f64,
    ) -> Strike {
        let chain = streak.back_to_back;
        let mut clear = streak.advance(lock);
        if clear.lines == 0 {
            return Strike {
                clear,
                parts: [0; 5],
            };
        } else if clear.perfect && self.perfect_clear_chains {
            (clear.back_to_back, streak.back_to_back) = (chain, chain.saturating_add(1));
        }
        let [mut lines, perfect] = attack.parts(clear, self.chained(clear.back_to_back));
        if clear.combo > 1 && self.combo_logarithm > 0.0 {
            lines = lines.max(libm::log1p(self.combo_logarithm * f64::from(clear.combo)));
        }
        let is_surge = streak.back_to_back == 0 && (1..=chain).contains(&self.surge_from);
        let surge = match is_surge {
            true => (chain - self.surge_from).saturating_add(self.surge_lines),
            false => 0,
        };
        let [surge, lines, perfect] =
            [surge.into(), lines, perfect].map(|it| (it * multiplier) as u32);
        let third = surge.saturating_add(1) / 3;
        let for_garbage = self.garbage_clear * u32::from(dug && clear.is_difficult());
        Strike {
            clear,
            parts: [
                third,
                third,
                surge - 2 * third,
                lines.saturating_add(for_garbage),
                perfect,
            ],
        }
    }

    /// Whole lines by the logarithm, and from the third clear a third of a line to two by its fraction.
    fn chained(&self, earlier: u32) -> f64 {
        if earlier == 0 || self.chain_logarithm <= 0.0 {
            return 0.0;
        }
        let logarithm = libm::log1p(self.chain_logarithm * f64::from(earlier));
        let thirds = if earlier > 1 {
            1.0 + logarithm.fract()
        } else {
            0.0
        };
        1.0 + logarithm.floor() + thirds / 3.0
    }

    /// The garbage that an attack of some `lines` cancels once they are spent: as many again in the
    /// opener, if no less is `waiting` than was `sent` in this round. `placed` pieces came before.
    pub fn spare_cancelling(&self, lines: u32, placed: u32, sent: u32, waiting: u32) -> u32 {
        lines * u32::from(placed < self.opener_pieces && waiting >= sent)
    }
}
