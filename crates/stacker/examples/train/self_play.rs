//! Plays the searcher against itself, and values each position by TD(λ) over the searches' scores.

use std::{fmt, sync::Arc};

use rand::RngExt;
use rand_pcg::Pcg32;
use stacker::{
    Spins,
    search::{
        Answer, Request, Rival, Search, Variant, Weights,
        learning::{Network, Position, Threat},
    },
};

use crate::{common::Player, sample::Sample};

/// Pieces each, after which a game is cut short.
pub(crate) const LONGEST: usize = 150;
/// How far a value rests on what happened next, rather than on the next search's score.
const LAMBDA: f32 = 0.7;
/// There are no lesser moves on a higher stack, where they would only teach it fear.
const SAFE_HEIGHT: u32 = 12;
/// Some games begin with up to this much garbage, so that danger is well known.
const HANDICAP: u32 = 12;

#[derive(Clone, Copy)]
pub(crate) struct Stakes {
    /// Taken off every move's gain, which keeps values near 0.
    pub(crate) par: f32,
    /// What topping out is worth, in lines.
    pub(crate) defeat: f32,
    /// The chance of a lesser move, so that the network meets the positions that a search rejects.
    pub(crate) exploration: f32,
}

impl Stakes {
    /// A search compounds its gains up to its last ply. This discounts them to before its first.
    pub(crate) fn present_value(self, score: f32, depth: u32, urgency: f32) -> f32 {
        let discounted = (0..depth).fold(score, |value, _| (value - self.par) / (1.0 + urgency));
        discounted.max(self.defeat)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) depth: u32,
    pub(crate) width: u64,
}

impl Effort {
    pub(crate) fn request(self, player: &Player, random: &mut Pcg32) -> Request {
        Request {
            depth: self.depth,
            nodes: Some(48 * self.width * u64::from(self.depth - 1)),
            seed: random.random(),
            ..player.request()
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    pub(crate) pieces: u32,
    /// Lines sent, or dug.
    pub(crate) lines: u32,
    pub(crate) defeats: u32,
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rate = |count: u32| count as f32 / self.pieces as f32;
        let (attack, defeats) = (rate(self.lines), 1000.0 * rate(self.defeats));
        write!(f, "{attack:.3} lines a piece, {defeats:.1}‰ lost")
    }
}

/// A position, and the move made from it.
pub(crate) struct Step {
    /// Its value is the search's score, until the game is over.
    pub(crate) sample: Sample,
    pub(crate) gain: f32,
    pub(crate) explored: bool,
}

/// One game's positions.
pub(crate) fn play(
    network: &Arc<Network>,
    (threat, spins): (Threat, Spins),
    effort: Effort,
    stakes: Stakes,
    record: &mut Record,
    random: &mut Pcg32,
) -> Vec<Sample> {
    let seats = if threat == Threat::None { 1 } else { 2 };
    let messiness = match threat {
        Threat::Unseen if random.random_bool(0.7) => 0.3,
        _ => 0.0,
    };
    let mut players: Vec<_> = (0..seats)
        .map(|_| seat(threat, messiness, random))
        .collect();
    let mut steps: Vec<Vec<Step>> = (0..seats).map(|_| Vec::new()).collect();
    let (weights, mut variant) = (Weights::default(), Variant::default());
    variant.pieces.spins = spins;
    let mut sent = [0; 2];
    while steps[0].len() < LONGEST && players.iter().all(|player| !player.lost) {
        let arrived = sent;
        let rivals: Vec<_> = players.iter().map(Player::as_rival).collect();
        for seat in 0..seats {
            let mut request = effort.request(&players[seat], random);
            match threat {
                Threat::None => {}
                Threat::Seen => request.rival = Some(rivals[1 - seat]),
                Threat::Unseen => {
                    (request.rival, request.incoming) = (Some(Rival::default()), vec![])
                }
            }
            let mut search = Search::with_both(request, variant, network.clone());
            let answer = search.ranking();
            let rank = choose(
                &answer,
                stakes.exploration,
                players[seat].board.height() <= SAFE_HEIGHT,
                random,
            );
            let value = match answer.ranked[0].fatal {
                true => stakes.defeat,
                false => {
                    stakes.present_value(answer.ranked[0].score, answer.depth, weights.urgency)
                }
            };
            let player = &mut players[seat];
            // The attack that has just arrived was not known when the position was left.
            let known = player.waiting() - arrived[1 - seat];
            let sample = Sample {
                rival_height: (rivals.get(1 - seat)).map_or(0, |it| it.board.height() + it.waiting),
                ..sample(player, threat, known, value)
            };
            let outcome = player.play(answer.ranked[rank].placement);
            let gain = search.earnings(answer.ranked[rank]) - stakes.par;
            steps[seat].push(Step {
                sample,
                gain,
                explored: rank > 0,
            });
            sent[seat] = outcome.sent;
            record.pieces += 1;
            record.lines += outcome.attack;
            record.defeats += u32::from(player.lost);
        }
        for (seat, player) in players.iter_mut().enumerate() {
            player.receive(sent[1 - seat]);
        }
    }
    let games = steps.into_iter().zip(&players);
    games
        .flat_map(|(steps, player)| {
            look_back(steps, player.lost.then_some(stakes.defeat), weights.urgency)
        })
        .collect()
}

/// The rank of the move to make: the best or, now and then where that is safe, a lesser one.
pub(crate) fn choose(answer: &Answer, chance: f32, is_safe: bool, random: &mut Pcg32) -> usize {
    if random.random::<f32>() >= chance || !is_safe {
        return 0;
    }
    let sound = answer.ranked.iter().filter(|it| !it.fatal).count();
    (random.random::<f32>() * random.random::<f32>() * sound.min(24) as f32) as usize
}

fn seat(threat: Threat, messiness: f32, random: &mut Pcg32) -> Player {
    let mut player = holding(random);
    if random.random_bool(if threat == Threat::None { 0.15 } else { 0.3 }) {
        player.messiness = random.random();
        player.receive(random.random_range(1..=HANDICAP));
        player.raise();
    }
    player.messiness = messiness;
    player
}

/// A new player, who already holds a piece.
pub(crate) fn holding(random: &mut Pcg32) -> Player {
    let mut player = Player::new(random.random());
    player.held = player.queue.pop_front().map(|dealt| dealt.0);
    player.deal();
    player
}

pub(crate) fn sample(player: &Player, threat: Threat, waiting: u32, value: f32) -> Sample {
    Sample {
        position: Position {
            board: player.board,
            held: player.held.expect("a piece is held from the start"),
            streak: player.streak,
            waiting: if threat == Threat::Seen { waiting } else { 0 },
        },
        coming: std::array::from_fn(|i| player.queue[i].0),
        bag: player.queue[0].1,
        threat,
        rival_height: 0,
        rubble: None,
        value,
    }
}

/// Values a game's positions from its end, where the `next` value is known only after a defeat.
pub(crate) fn look_back(
    steps: Vec<Step>,
    mut next: Option<f32>,
    urgency: f32,
) -> impl Iterator<Item = Sample> {
    steps.into_iter().rev().map(move |mut step| {
        if let Some(next) = next.filter(|_| !step.explored) {
            let happened = (step.gain + next) / (1.0 + urgency);
            step.sample.value += LAMBDA * (happened - step.sample.value);
        }
        next = Some(step.sample.value);
        step.sample
    })
}
