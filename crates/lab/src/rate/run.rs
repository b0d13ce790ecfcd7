//! Plays a seed from both sides against one opponent after another.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use sim::{End, Error, Game, Games, Headless, Opponent, Report, Seat, SeatSetup, Setup};

use super::belief::Belief;
use super::losses::Losses;
use super::placing::Record;
use crate::pool::{MatchList, Pool};
use crate::{flags, signals};

/// Who is in each seat of a seed's two matches, the player being 0.
pub(super) const SIDES: [[usize; 2]; 2] = [[0, 1], [1, 0]];

pub(super) fn setup(
    game: &Game,
    player: &SeatSetup,
    opponent: &Opponent,
    sides: [usize; 2],
) -> Result<Setup, Error> {
    let both = [
        player.clone(),
        SeatSetup::new(Game::tour_seat(&opponent.bot)),
    ];
    Ok(Setup {
        game: game.name.into(),
        mode: game.usual_mode(2)?.name.into(),
        seats: sides.map(|side| both[side].clone()).into(),
        ..Setup::default()
    })
}

/// A player's matches so far.
pub(super) struct Run<'a> {
    pub app: &'a Headless,
    pub game: &'a Game,
    pub player: &'a SeatSetup,
    pub belief: Belief<'a>,
    pub losses: Losses<'a>,
    pub records: Vec<Record>,
    pub matches: u64,
}

impl<'a> Run<'a> {
    pub(super) fn play(
        &mut self,
        flags: &ArgMatches,
        games: &Games,
        seed: u64,
    ) -> Result<(), Error> {
        let (most, seconds): (u64, f64) =
            (flags::value(flags, "games"), flags::value(flags, "seconds"));
        let pool = Pool {
            record: Some(self.losses.folder()),
            sides: SIDES.into(),
            deadline: Some(Instant::now() + Duration::from_secs_f64(seconds)),
            ..Pool::from_flags(flags, games)
        };
        signals::catch();
        pool.bar.set_length(most);
        for round in 0.. {
            if self.matches >= most || pool.is_late() || signals::interrupted() {
                break;
            }
            let opponent = self.next_opponent(round);
            let launch =
                |&sides| flags::launch(self.app, &setup(self.game, self.player, opponent, sides)?);
            let launches: Vec<_> = SIDES.iter().map(launch).collect::<Result<_, _>>()?;
            let list = MatchList {
                launches: &launches[..launches.len().min((most - self.matches) as usize)],
                first_seed: seed.wrapping_add(round),
                rounds: 1,
            };
            pool.play(list, |side, report| {
                if let (End::Forfeit, Some(reason)) = (report.end, &report.reason) {
                    return Err(Error::Failed(format!(
                        "no rating, since it forfeited on seed {}: {reason}",
                        report.seed
                    )));
                }
                self.count(opponent, side, &report);
                Ok(ControlFlow::Continue(()))
            })?;
            pool.bar
                .set_message(format!("about {}", self.belief.median()));
        }
        let none = || {
            Error::Failed(format!(
                "no match ended within {seconds} s; give more --seconds"
            ))
        };
        (self.matches > 0).then_some(()).ok_or_else(none)
    }

    /// By turns the one below its likeliest rating and the one above, so that no one style decides it.
    /// One against whom the result is all but sure gives way to the other.
    fn next_opponent(&self, round: u64) -> &'a Opponent {
        const ALL_BUT_SURE: f64 = 0.4;
        let (tour, rating) = (self.game.tour(), self.belief.median());
        let above = tour.opponents.partition_point(|it| it.rating < rating);
        let mut pair = [above.saturating_sub(1), above.min(tour.opponents.len() - 1)]
            .map(|it| &tour.opponents[it]);
        pair.rotate_left(round as usize % 2);
        let [first, second] = pair.map(|it| (tour.curve.chance(rating, it.rating) - 0.5).abs());
        pair[usize::from(first > ALL_BUT_SURE && second < first)]
    }

    fn count(&mut self, opponent: &'a Opponent, side: usize, report: &Report) {
        let place = self.records.iter().position(|it| it.name == opponent.bot);
        let place = place.unwrap_or_else(|| {
            self.records.push(Record {
                name: opponent.bot.clone(),
                rating: opponent.rating,
                wins: 0,
                draws: 0,
                losses: 0,
            });
            self.records.len() - 1
        });
        let (record, seat) = (&mut self.records[place], Seat(side as u8));
        let (count, score) = match report.winner {
            Some(winner) if winner == seat => (&mut record.wins, 1.0),
            None => (&mut record.draws, 0.5),
            Some(_) => {
                self.losses.add(opponent, report, seat, SIDES[side]);
                (&mut record.losses, 0.0)
            }
        };
        *count += 1;
        self.matches += 1;
        self.belief.count(opponent.rating, score);
    }
}
