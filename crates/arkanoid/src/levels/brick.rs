//! The kinds of brick, and the character that stands for each in a map.

use serde::{Deserialize, Serialize};

/// The colour of a one-hit brick, in rising order of score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hue {
    White,
    Orange,
    Cyan,
    Green,
    Red,
    Blue,
    Pink,
    Yellow,
    Purple,
    Grey,
}

impl Hue {
    pub(crate) const ALL: [Self; 10] = {
        use Hue::*;
        [
            White, Orange, Cyan, Green, Red, Blue, Pink, Yellow, Purple, Grey,
        ]
    };

    /// The colour of a plain brick in `row`: a bare map comes out as a rainbow.
    pub(crate) fn of_row(row: usize) -> Self {
        use Hue::*;
        [Red, Orange, Yellow, Green, Cyan, Blue, Pink][row % 7]
    }
}

/// What stands in one cell of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "char", try_from = "char")]
pub(crate) enum Brick {
    /// One hit; takes the colour of its row.
    Plain,
    /// One hit.
    Coloured(Hue),
    /// Takes this many hits, from 1 to 9.
    Silver(u8),
    /// Takes this many hits, from 1 to 3, and mends itself.
    Healing(u8),
    /// Four hits, and cannot be seen before the first.
    Invisible,
    /// Takes its eight neighbours with it.
    Explosive,
    /// Fills the empty cells around it when it breaks.
    Growing,
    /// Never breaks.
    Gold,
    /// Breaks only for an energy ball.
    Steel,
    /// Steel that sends the ball off at a random angle.
    Chaotic,
}

/// A new kind takes no letter: that would turn some title above a map into one of its rows.
const HUE_SYMBOLS: [char; 10] = ['w', 'o', 'c', 'g', 'r', 'b', 'p', 'y', '&', '~'];

impl Brick {
    /// The character of an empty cell.
    pub(crate) const EMPTY: char = '.';

    /// Reads a map character, in either case.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol.to_ascii_lowercase() {
            '#' => Self::Plain,
            digit @ '1'..='9' => Self::Silver(digit as u8 - b'0'),
            letter @ 'h'..='j' => Self::Healing(letter as u8 - b'h' + 1),
            '?' => Self::Invisible,
            '*' => Self::Explosive,
            '+' => Self::Growing,
            '=' => Self::Gold,
            '%' => Self::Steel,
            '@' => Self::Chaotic,
            letter => {
                let hue = HUE_SYMBOLS.iter().position(|&known| known == letter)?;
                Self::Coloured(Hue::ALL[hue])
            }
        })
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Plain => '#',
            Self::Coloured(hue) => HUE_SYMBOLS[hue as usize],
            Self::Silver(hits) => char::from(b'0' + hits),
            Self::Healing(hits) => char::from(b'h' + hits - 1),
            Self::Invisible => '?',
            Self::Explosive => '*',
            Self::Growing => '+',
            Self::Gold => '=',
            Self::Steel => '%',
            Self::Chaotic => '@',
        }
    }

    /// The hits that it takes when whole.
    pub(crate) fn hits(self) -> u8 {
        match self {
            Self::Silver(hits) | Self::Healing(hits) => hits,
            Self::Invisible => 4,
            _ => 1,
        }
    }

    /// Whether an ordinary ball breaks it. A level is cleared when none of these is left.
    pub(crate) fn is_breakable(self) -> bool {
        !matches!(self, Self::Gold | Self::Steel | Self::Chaotic)
    }

    /// The score for breaking it in `row`.
    pub(crate) fn points(self, row: usize) -> u32 {
        match self {
            Self::Plain => Self::Coloured(Hue::of_row(row)).points(row),
            Self::Coloured(hue) => 50 + 10 * hue as u32,
            Self::Gold => 0,
            _ => 100 * u32::from(self.hits()),
        }
    }

    /// What the editor calls it.
    pub(crate) fn describe(self) -> String {
        match self {
            Self::Plain => "Plain: the colour of its row".into(),
            Self::Coloured(hue) => format!("{hue:?}: {} points", self.points(0)),
            Self::Silver(1) => "Silver: 1 hit".into(),
            Self::Silver(hits) => format!("Silver: {hits} hits"),
            Self::Healing(1) => "Healing: 1 hit".into(),
            Self::Healing(hits) => format!("Healing: {hits} hits"),
            Self::Invisible => "Invisible: 4 hits".into(),
            Self::Explosive => "Explosive".into(),
            Self::Growing => "Growing: spreads when broken".into(),
            Self::Gold => "Gold: never breaks".into(),
            Self::Steel => "Steel: energy ball only".into(),
            Self::Chaotic => "Chaos steel: random bounce".into(),
        }
    }
}

impl From<Brick> for char {
    fn from(brick: Brick) -> Self {
        brick.symbol()
    }
}

impl TryFrom<char> for Brick {
    type Error = String;

    fn try_from(symbol: char) -> Result<Self, String> {
        Self::from_symbol(symbol).ok_or_else(|| format!("{symbol:?} is not a brick"))
    }
}
