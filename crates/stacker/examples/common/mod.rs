//! A player's side of a match by the guideline's rules, with no clock: a turn is one piece.

// Each example uses a part of this.
#![allow(dead_code)]

use std::{collections::VecDeque, str::FromStr, sync::LazyLock};

use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg32;
use serde::de::DeserializeOwned;
use stacker::{
    Attack, Bag, Board, Clear, Piece, Placement, Streak, WIDTH,
    search::{Incoming, Request, Rival, learning::FORESIGHT},
};

/// `--previews N` shows what more sight would be worth.
static PREVIEWS: LazyLock<usize> = LazyLock::new(|| option("previews").unwrap_or(5).max(FORESIGHT));
/// The most rows of a dig that are on the field.
pub(crate) const RUBBLE: u32 = 9;

pub(crate) struct Player {
    pub(crate) board: Board,
    pub(crate) held: Option<Piece>,
    /// The current piece and the previews, each with the bag that it was dealt from.
    pub(crate) queue: VecDeque<(Piece, Bag)>,
    pub(crate) bag: Bag,
    pub(crate) streak: Streak,
    /// Attacks that rise after the next piece that clears nothing.
    pub(crate) incoming: VecDeque<u32>,
    /// The chance that the hole moves between two rows of one attack.
    pub(crate) messiness: f32,
    pub(crate) lost: bool,
    pub(crate) attack: Attack,
    /// The garbage rows of a dig that are on the field, and the hole of the lowest.
    pub(crate) rubble: u32,
    last_hole: usize,
    dealer: Pcg32,
    holes: Pcg32,
}

/// What one piece did.
pub(crate) struct Outcome {
    pub(crate) placement: Placement,
    pub(crate) clear: Clear,
    /// Lines of attack, before cancelling and after.
    pub(crate) attack: u32,
    pub(crate) sent: u32,
    /// Rows of a dig that it cleared.
    pub(crate) dug: u32,
    pub(crate) garbage_rose: bool,
    /// Pieces that joined the queue.
    pub(crate) dealt: usize,
}

impl Player {
    pub(crate) fn new(seed: u64) -> Self {
        let mut player = Self {
            board: Board::default(),
            held: None,
            queue: VecDeque::new(),
            bag: Bag::default(),
            streak: Streak::default(),
            incoming: VecDeque::new(),
            messiness: 0.0,
            lost: false,
            attack: Attack::default(),
            rubble: 0,
            last_hole: 0,
            dealer: Pcg32::seed_from_u64(seed),
            holes: Pcg32::seed_from_u64(!seed),
        };
        player.deal();
        player
    }

    pub(crate) fn deal(&mut self) -> usize {
        let missing = *PREVIEWS + 1 - self.queue.len();
        for _ in 0..missing {
            let piece = self.bag.pieces().choose(&mut self.dealer);
            let piece = piece.expect("a bag is never empty");
            self.queue.push_back((piece, self.bag));
            self.bag = self.bag.after(piece);
        }
        missing
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.queue.iter().map(|dealt| dealt.0)
    }

    pub(crate) fn waiting(&self) -> u32 {
        self.incoming.iter().sum()
    }

    pub(crate) fn as_rival(&self) -> Rival {
        Rival {
            board: self.board,
            waiting: self.waiting(),
        }
    }

    /// All that the player sees of their own side. They must not have lost.
    pub(crate) fn request(&self) -> Request {
        let falling = self.board.spawn(self.queue[0].0);
        let incoming = |&lines| Incoming { lines, delay: 0 };
        Request {
            held: self.held,
            queue: self.pieces().skip(1).collect(),
            bag: Some(self.bag),
            streak: self.streak,
            incoming: self.incoming.iter().map(incoming).collect(),
            ..Request::new(self.board, falling.expect("the player has not lost"))
        }
    }

    /// Locks a legal placement. A hold is implied by its piece.
    pub(crate) fn play(&mut self, placement: Placement) -> Outcome {
        let (current, _) = self.queue.pop_front().expect("the queue is kept full");
        if current != placement.location.piece && self.held.replace(current).is_none() {
            self.queue.pop_front();
        }
        let dealt = self.deal();
        let lock = self.board.lock(placement);
        let dug = (lock.rows & ((1 << self.rubble) - 1)).count_ones();
        self.rubble -= dug;
        let clear = self.streak.advance(lock);
        let attack = self.attack.lines(clear);
        let sent = self.cancel(attack);
        let garbage_rose = clear.lines == 0 && !self.incoming.is_empty();
        if garbage_rose {
            self.raise();
        }
        self.lost |= lock.locked_out || self.board.spawn(self.queue[0].0).is_none();
        Outcome {
            placement,
            clear,
            attack,
            sent,
            dug,
            garbage_rose,
            dealt,
        }
    }

    /// Tops a dig up, of which some rows are `left`. As in the game, none come during a combo.
    pub(crate) fn add_rubble(&mut self, left: u32) {
        while self.streak.combo == 0 && self.rubble < left.min(RUBBLE) {
            self.last_hole += self.holes.random_range(1..WIDTH);
            self.lost |= !self.board.raise(1, self.last_hole);
            self.rubble += 1;
        }
        self.lost |= self.board.spawn(self.queue[0].0).is_none();
    }

    pub(crate) fn receive(&mut self, lines: u32) {
        if lines > 0 {
            self.incoming.push_back(lines);
        }
    }

    fn cancel(&mut self, mut attack: u32) -> u32 {
        for lines in &mut self.incoming {
            let cancelled = attack.min(*lines);
            (*lines, attack) = (*lines - cancelled, attack - cancelled);
        }
        self.incoming.retain(|&lines| lines > 0);
        attack
    }

    pub(crate) fn raise(&mut self) {
        for lines in self.incoming.drain(..) {
            let mut hole = self.holes.random_range(0..WIDTH);
            for _ in 0..lines {
                self.lost |= !self.board.raise(1, hole);
                if self.holes.random::<f32>() < self.messiness {
                    hole += self.holes.random_range(1..WIDTH);
                }
            }
        }
    }
}

/// The value after `--name` on the command line.
pub(crate) fn option<T: FromStr>(name: &str) -> Option<T> {
    let flag = format!("--{name}");
    let mut from_flag = std::env::args().skip_while(|argument| *argument != flag);
    from_flag.next()?;
    let value = from_flag.next().and_then(|value| value.parse().ok());
    value.or_else(|| {
        eprintln!("{flag} needs a valid value");
        std::process::exit(2)
    })
}

/// The part of a rules file that follows `--name`, over the guideline's.
pub(crate) fn table<T: DeserializeOwned>(name: &str) -> T {
    toml::from_str(&option::<String>(name).unwrap_or_default()).unwrap_or_else(|error| {
        eprintln!("--{name}: {error}");
        std::process::exit(2)
    })
}

/// A share of wins in percent, with Wilson's 95% interval.
pub(crate) fn share(wins: u32, games: u32) -> String {
    let (n, z) = (f64::from(games), 1.96);
    let (p, k) = (f64::from(wins) / n, z * z / n);
    let spread = z * (p * (1.0 - p) / n + k / (4.0 * n)).sqrt();
    let [low, high] = [-spread, spread].map(|by| 100.0 * (p + k / 2.0 + by) / (1.0 + k));
    format!(
        "{wins} of {games}, {:.1}% ({low:.1} to {high:.1})",
        100.0 * p
    )
}

/// The mean of independent samples, with its 95% interval.
pub(crate) fn mean(samples: &[f64]) -> String {
    let n = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / n;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    format!("{mean:.3} ± {:.3}", 1.96 * (squares / (n - 1.0) / n).sqrt())
}
