//! Plays at a node budget, so that a seed always gives the same result.
//!
//! - `trial endless [--lines N]`: plays to survive.
//! - `trial solo [--pieces N]`: lines sent per piece.
//! - `trial score [--pieces N]`: points per piece, at level 1.
//! - `trial dig [--games N]`: pieces for 100 rows of messy garbage, of which nine are on the field.
//! - `trial duel [--games N]`: wins against a second searcher, whose options begin `--rival-`.
//!
//! Each takes `--seed N` and `--previews N`, and for a searcher `--nodes N`, `--depth N`, `--weights JSON`
//! (changes to the goal's weights), `--network FILE` and `--instant-gravity true`.

mod common;

use std::{error::Error, sync::Arc, time::Instant};

use serde_json::{Map, Value};
use stacker::{
    Scoring,
    search::{Goal, Request, Rival, Search, Variant, Weights, learning::Network},
};

use self::common::{Outcome, Player, mean, option, share};

/// Pieces each, after which a duel is a draw.
const LONGEST: u32 = 2_000;
/// Pieces in one sample of a rate.
const STRETCH: u32 = 100;

struct Searcher {
    goal: Goal,
    weights: Weights,
    network: Option<Arc<Network>>,
    depth: u32,
    nodes: u64,
    instant_gravity: bool,
    /// Pieces played, which seeds its guesses.
    pieces: u64,
}

impl Searcher {
    fn from_options(prefix: &str, goal: Goal) -> Result<Self, Box<dyn Error>> {
        let named = |name| format!("{prefix}{name}");
        let mut weights = serde_json::to_value(Weights::for_goal(goal))?;
        let changes = option(&named("weights")).unwrap_or(String::from("{}"));
        for (name, weight) in serde_json::from_str::<Map<String, Value>>(&changes)? {
            weights[name] = weight;
        }
        let network = match option::<String>(&named("network")) {
            Some(path) => Some(Arc::new(
                Network::from_bytes(&std::fs::read(path)?).ok_or("that file is not a network")?,
            )),
            None => None,
        };
        Ok(Self {
            goal,
            weights: serde_json::from_value(weights)?,
            network,
            depth: option(&named("depth")).unwrap_or(Request::DEPTH),
            nodes: option(&named("nodes")).unwrap_or(10_000),
            instant_gravity: option(&named("instant-gravity")).unwrap_or(false),
            pieces: 0,
        })
    }

    fn play(&mut self, player: &mut Player, rival: Option<Rival>) -> Outcome {
        self.pieces += 1;
        let mut request = Request {
            rival,
            goal: self.goal,
            weights: self.weights,
            depth: self.depth,
            nodes: Some(self.nodes),
            seed: self.pieces,
            ..player.request()
        };
        request.rules.moveset.instant_gravity = self.instant_gravity;
        let mut variant = Variant::default();
        variant.alone = rival.is_none();
        let mut search = match self.network.clone() {
            Some(network) => Search::with_both(request, variant, network),
            None => Search::with_variant(request, variant),
        };
        search.run(u64::MAX);
        player.play(search.ranking().ranked[0].placement)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (seed, start) = (option("seed").unwrap_or(1), Instant::now());
    let searcher = |goal| Searcher::from_options("", goal);
    let scoring = Scoring::default();
    let result = match std::env::args().nth(1).as_deref() {
        Some("endless") => endless(searcher(Goal::Survival)?, seed),
        Some("solo") => rate(searcher(Goal::Versus)?, seed, |outcome| outcome.sent),
        Some("score") => rate(searcher(Goal::Score)?, seed, |outcome| {
            scoring.points(outcome.clear)
        }),
        Some("dig") => dig(searcher(Goal::Dig { rows: 0 })?, seed),
        Some("duel") => duel(
            [
                searcher(Goal::Versus)?,
                Searcher::from_options("rival-", Goal::Versus)?,
            ],
            seed,
        ),
        _ => return Err("usage: trial endless | solo | score | dig | duel".into()),
    };
    println!("{result}; {:.1} s", start.elapsed().as_secs_f64());
    Ok(())
}

fn endless(mut searcher: Searcher, seed: u64) -> String {
    let (mut player, goal) = (Player::new(seed), option("lines").unwrap_or(3_000_000));
    let (mut lines, mut highest) = (0, 0);
    while lines < goal && !player.lost {
        lines += searcher.play(&mut player, None).clear.lines;
        highest = highest.max(player.board.height());
    }
    let end = if player.lost { "topped out" } else { "alive" };
    format!("{end} after {lines} lines; the stack reached row {highest}")
}

fn rate(mut searcher: Searcher, seed: u64, gain: impl Fn(Outcome) -> u32) -> String {
    let (mut player, mut rates) = (Player::new(seed), Vec::new());
    for _ in 0..option("pieces").unwrap_or(5_000u32).div_ceil(STRETCH) {
        let mut total = 0;
        for _ in 0..STRETCH {
            total += gain(searcher.play(&mut player, None));
            if player.lost {
                return format!("topped out after {} pieces", searcher.pieces);
            }
        }
        rates.push(f64::from(total) / f64::from(STRETCH));
    }
    format!("{} a piece", mean(&rates))
}

fn duel(mut searchers: [Searcher; 2], seed: u64) -> String {
    let (games, mut wins) = (option("games").unwrap_or(200), 0);
    for game in 0..games {
        let mut players = [0, 1].map(|seat| Player::new(seed << 32 | u64::from(2 * game + seat)));
        for _ in 0..LONGEST {
            let rivals = [players[1].as_rival(), players[0].as_rival()];
            let sent = [0, 1].map(|seat| {
                searchers[seat]
                    .play(&mut players[seat], Some(rivals[seat]))
                    .sent
            });
            players[0].receive(sent[1]);
            players[1].receive(sent[0]);
            if players.iter().any(|player| player.lost) {
                break;
            }
        }
        wins += u32::from(players[1].lost && !players[0].lost);
    }
    let pieces = searchers[0].pieces / u64::from(games.max(1));
    format!("won {}; {pieces} pieces a game", share(wins, games))
}

fn dig(mut searcher: Searcher, seed: u64) -> String {
    let finish = searcher.weights.finish;
    let play = |game| {
        let (mut player, mut left, mut pieces) = (Player::new(seed << 32 | game), 100, 0);
        player.add_rubble(left);
        while left > 0 && !player.lost {
            searcher.goal = Goal::Dig {
                rows: player.rubble,
            };
            searcher.weights.finish = if player.rubble == left { finish } else { 0.0 };
            left -= searcher.play(&mut player, None).dug;
            player.add_rubble(left);
            pieces += 1;
        }
        f64::from(if player.lost { LONGEST } else { pieces })
    };
    let games: Vec<_> = (0..option("games").unwrap_or(50)).map(play).collect();
    format!("{} pieces", mean(&games))
}
