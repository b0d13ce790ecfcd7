//! What drives a seat of an imported match in place of keys, gravity and its rival's attacks.

use stacker::{HEIGHT, Location, Orientation, Piece, Placement, Spin, WIDTH};

/// Something that happened on a board of another game. Other matches ignore cues.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    /// The falling piece is here now.
    Move(Placement),
    Hold,
    /// The piece drops and locks.
    Lock,
    /// So many rows of garbage begin to wait.
    Receive(u16),
    /// One of them rises, with its hole in this column.
    Rise(u8),
    /// The next piece comes.
    Deal,
    TopOut,
}

const KINDS: usize = 7;
const ORIENTATIONS: [Orientation; 4] = [
    Orientation::North,
    Orientation::East,
    Orientation::South,
    Orientation::West,
];
const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];
/// How many values each part of a placement has.
const SIZES: [usize; 5] = [
    WIDTH,
    HEIGHT,
    ORIENTATIONS.len(),
    SPINS.len(),
    Piece::ALL.len(),
];

impl Cue {
    /// Its number in a replay.
    pub(super) fn number(self) -> i32 {
        let (kind, value) = match self {
            Self::Move(Placement { location: at, spin }) => {
                let parts = [
                    at.x as usize,
                    at.y as usize,
                    at.orientation as usize,
                    spin as usize,
                    at.piece as usize,
                ];
                let digits = parts.into_iter().zip(SIZES);
                (
                    0,
                    digits.rfold(0, |value, (part, size)| value * size + part),
                )
            }
            Self::Hold => (1, 0),
            Self::Lock => (2, 0),
            Self::Receive(lines) => (3, lines.into()),
            Self::Rise(hole) => (4, hole.into()),
            Self::Deal => (5, 0),
            Self::TopOut => (6, 0),
        };
        (value * KINDS + kind) as i32
    }

    pub(super) fn from_number(number: i32) -> Option<Self> {
        let whole = usize::try_from(number).ok()?;
        let mut value = whole / KINDS;
        let cue = match whole % KINDS {
            0 => {
                let [x, y, orientation, spin, piece] = SIZES.map(|size| {
                    let part = value % size;
                    value /= size;
                    part
                });
                let location = Location {
                    piece: Piece::ALL[piece],
                    orientation: ORIENTATIONS[orientation],
                    x: x as i8,
                    y: y as i8,
                };
                Self::Move(Placement {
                    location,
                    spin: SPINS[spin],
                })
            }
            1 => Self::Hold,
            2 => Self::Lock,
            3 => Self::Receive(value as u16),
            4 => Self::Rise((value % WIDTH) as u8),
            5 => Self::Deal,
            _ => Self::TopOut,
        };
        (cue.number() == number).then_some(cue)
    }
}
