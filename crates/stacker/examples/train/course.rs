//! What each network plays while it learns.

use std::sync::Arc;

use rand_pcg::Pcg32;
use stacker::{
    Spins,
    search::learning::{Network, Size, Threat},
};

use crate::{
    digging,
    sample::Sample,
    self_play::{self, Effort, Record, Stakes},
};

pub(crate) struct Course {
    /// That of the network's file.
    pub(crate) name: &'static str,
    pub(crate) size: Size,
    pub(crate) rounds: usize,
    /// The games of a round, and the pieces that each kind is played for.
    pub(crate) games: &'static [(Game, usize)],
    /// The searches' depth and width, in equal parts of the training. Early on, many games teach
    /// more than good ones.
    efforts: &'static [(u32, u64)],
    stakes: Stakes,
}

#[derive(Clone, Copy)]
pub(crate) enum Game {
    Sending(Threat, Spins),
    Dig,
}

const SOLO: Game = Game::Sending(Threat::None, Spins::T);
const SEEN: Game = Game::Sending(Threat::Seen, Spins::T);
const UNSEEN: Game = Game::Sending(Threat::Unseen, Spins::T);

const DUEL: Stakes = Stakes {
    par: 0.3,
    defeat: -50.0,
    exploration: 0.04,
};

pub(crate) const COURSES: &[Course] = &[
    Course {
        name: "narrow",
        size: Size::Narrow,
        rounds: 700,
        games: &[(SOLO, 2_500), (SEEN, 4_500), (UNSEEN, 3_000)],
        efforts: &[(3, 4), (3, 4), (5, 8), (5, 8), (5, 8)],
        stakes: Stakes {
            par: 0.7,
            defeat: -30.0,
            exploration: 0.05,
        },
    },
    Course {
        name: "duel",
        size: Size::Wide,
        rounds: 700,
        games: &[(SEEN, 8_500), (UNSEEN, 1_500)],
        efforts: &[(2, 4), (3, 4), (3, 8), (4, 8), (5, 16)],
        stakes: DUEL,
    },
    Course {
        name: "spinning",
        size: Size::Wide,
        rounds: 300,
        games: &[
            (Game::Sending(Threat::Seen, Spins::Stuck), 9_000),
            (Game::Sending(Threat::Unseen, Spins::Stuck), 1_000),
        ],
        efforts: &[(2, 4), (3, 4), (3, 8), (4, 8)],
        stakes: DUEL,
    },
    Course {
        name: "digging",
        size: Size::Wide,
        rounds: 1_000,
        games: &[(Game::Dig, 10_000)],
        efforts: &[(2, 8), (3, 8), (3, 8), (4, 8), (5, 16)],
        stakes: Stakes {
            par: 2.4,
            defeat: -30.0,
            exploration: 0.02,
        },
    },
];

impl Course {
    /// A round's positions, when the training has come so far, from 0 to 1. Each kind of game has a record.
    pub(crate) fn play(
        &self,
        network: &Arc<Network>,
        progress: f32,
        records: &mut [Record],
        random: &mut Pcg32,
    ) -> Vec<Sample> {
        let part = (progress * self.efforts.len() as f32) as usize;
        let (depth, width) = self.efforts[part.min(self.efforts.len() - 1)];
        let (effort, stakes, mut samples) = (Effort { depth, width }, self.stakes, Vec::new());
        for (&(game, pieces), record) in self.games.iter().zip(records) {
            let until = samples.len() + pieces;
            while samples.len() < until {
                samples.extend(match game {
                    Game::Sending(threat, spins) => {
                        self_play::play(network, (threat, spins), effort, stakes, record, random)
                    }
                    Game::Dig => digging::play(network, effort, stakes, record, random),
                });
            }
        }
        samples
    }
}

impl Game {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sending(Threat::None, _) => "solo",
            Self::Sending(Threat::Seen, _) => "seen",
            Self::Sending(Threat::Unseen, _) => "unseen",
            Self::Dig => "dig",
        }
    }
}
