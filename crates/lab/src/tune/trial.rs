//! Plays a profile against a rival, or alone, and says how well it did.

use std::ops::ControlFlow;

use sim::{Error, Launch, Occupant, Profile, Report, SeatReport};

use crate::pool::{MatchList, Pool};
use crate::table::set_in;

/// What tuning raises.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Aim {
    /// The share of matches won, with a draw as a half.
    Wins,
    /// The negated seconds that a win takes. Any other match counts as lasting to the limit.
    Speed,
    /// The score or a statistic, less the rival's.
    Figure(String),
}

impl Aim {
    /// `report` is of any match of the game, and shows which statistics it has.
    pub(super) fn parse(name: &str, report: &Report) -> Result<Self, Error> {
        let mut figures = vec!["score"];
        figures.extend(report.seats[0].stats.keys().map(String::as_str));
        match name.to_lowercase().as_str() {
            "wins" => Ok(Self::Wins),
            "speed" => Ok(Self::Speed),
            name if figures.contains(&name) => Ok(Self::Figure(name.into())),
            _ => {
                let valid = ["wins", "speed"].into_iter().chain(figures);
                Err(Error::unknown("aim", name, valid))
            }
        }
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Wins => "wins",
            Self::Speed => "speed",
            Self::Figure(name) => name,
        }
    }

    fn measure(&self, report: &Report, seat: usize, limit_seconds: f64) -> f64 {
        let won = report.winner.map(|winner| winner.index() == seat);
        match self {
            Self::Wins if won.is_none() && report.seats.len() > 1 => 0.5,
            Self::Wins => f64::from(won == Some(true)),
            Self::Speed if won == Some(true) => -report.seconds,
            Self::Speed => -limit_seconds,
            Self::Figure(name) => {
                let figure = |seat: &SeatReport| seat.figure(name) as f64;
                let rival = report.seats.get(seat ^ 1).map_or(0.0, figure);
                figure(&report.seats[seat]) - rival
            }
        }
    }
}

/// The set-up that profiles are tried in.
pub(super) struct Trial {
    pub(super) pool: Pool,
    /// The tuned bot has the first seat.
    pub(super) launch: Launch,
    /// Whether the second seat's bot was named. If not, tuning chooses it.
    pub(super) fixed_rival: bool,
    pub(super) aim: Aim,
}

/// A range of seeds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seeds {
    pub(super) first: u64,
    pub(super) count: u64,
}

impl Trial {
    pub(super) fn sides(&self) -> u64 {
        self.launch.seats.len() as u64
    }

    /// How `profile` did on each seed, from every side. `None` if the user interrupted.
    pub(super) fn play(
        &self,
        profile: &Profile,
        rival: &Profile,
        seeds: Seeds,
    ) -> Result<Option<Vec<f64>>, Error> {
        let mut launch = self.launch.clone();
        let chosen = [profile, rival]
            .into_iter()
            .take(if self.fixed_rival { 1 } else { 2 });
        for ((occupant, _), profile) in launch.seats.iter_mut().zip(chosen) {
            *occupant = Occupant::Bot(profile.clone());
        }
        let from_side = |side| {
            let mut launch = launch.clone();
            launch.seats.swap(0, side);
            launch
        };
        let launches: Vec<_> = (0..launch.seats.len()).map(from_side).collect();
        let list = MatchList {
            launches: &launches,
            first_seed: seeds.first,
            rounds: seeds.count,
        };

        let (mut sums, mut played) = (Vec::new(), 0);
        let limit = f64::from(self.pool.limit.seconds());
        self.pool.play(list, |side, report| {
            if let Some(reason) = &report.reason {
                let reason = set_in(reason);
                return Err(Error::Failed(format!("the rival forfeited: {reason}")));
            }
            played += 1;
            let share = self.aim.measure(&report, side, limit) / launches.len() as f64;
            match sums.last_mut() {
                Some(sum) if side > 0 => *sum += share,
                _ => sums.push(share),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((played == list.count()).then_some(sums))
    }
}
