//! A knock-out: ties, whose winners meet in the next stage.

use super::record::{Fixture, Tournament};

/// A tie that is level after its matches plays up to so many more. Then the higher seed goes on.
pub(super) const DECIDERS: u64 = 4;

/// A meeting in a knock-out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tie {
    /// Nobody, for a bye or while an earlier tie is undecided.
    pub players: [Option<usize>; 2],
    /// The matches that each has won.
    pub wins: [u64; 2],
    /// Who goes on.
    pub winner: Option<usize>,
    /// Its matches so far. Unless it has a winner, the last is still to be played.
    pub fixtures: Vec<Fixture>,
}

impl Tie {
    /// What a stage is called, that has so many after it.
    pub fn stage_name(stages_after: usize) -> String {
        match stages_after {
            0 => "Final".into(),
            1 => "Semi-final".into(),
            2 => "Quarter-final".into(),
            more => format!("Last {}", 2_u64 << more.min(32)),
        }
    }
}

impl Tournament {
    /// A knock-out's stages, from the first to the final. The top seeds have the byes, and meet last.
    pub fn bracket(&self) -> Vec<Vec<Tie>> {
        let players = self.setup.seats.len();
        let mut draw = vec![0];
        while draw.len() < players {
            let last = 2 * draw.len() - 1;
            draw = draw.iter().flat_map(|&it| [it, last - it]).collect();
        }
        let mut left: Vec<_> = draw
            .iter()
            .map(|&it| (it < players).then_some(it))
            .collect();
        let (mut stages, mut ties) = (Vec::new(), 0);
        while left.len() > 1 {
            let play = |pair: &[Option<usize>]| {
                ties += 1;
                self.tie([pair[0], pair[1]], stages.len() as u64, ties - 1)
            };
            let stage: Vec<_> = left.chunks(2).map(play).collect();
            left = stage.iter().map(|tie| tie.winner).collect();
            stages.push(stage);
        }
        stages
    }

    /// The two change sides after each match. All the ties of a stage have the same seeds.
    fn tie(&self, players: [Option<usize>; 2], stage: u64, number: u64) -> Tie {
        let mut tie = Tie {
            players,
            ..Tie::default()
        };
        let [Some(first), Some(second)] = players else {
            tie.winner = players[0].filter(|_| stage == 0);
            return tie;
        };
        let most = self.games + DECIDERS;
        for leg in 0..most {
            let fixture = Fixture {
                number: number * most + leg,
                players: [[first, second], [second, first]][leg as usize % 2],
                seed: self.seed.wrapping_add(stage * most + leg),
            };
            tie.fixtures.push(fixture);
            let Some(played) = self.result(fixture.number) else {
                return tie;
            };
            if let Some(winner) = fixture.winner(played) {
                tie.wins[usize::from(winner == second)] += 1;
            }
            if tie.wins[0].abs_diff(tie.wins[1]) > self.games.saturating_sub(leg + 1) {
                tie.winner = players[usize::from(tie.wins[1] > tie.wins[0])];
                return tie;
            }
        }
        tie.winner = Some(first.min(second));
        tie
    }
}
