//! What one finished match adds to a person: rating, stars, bests, daily results and trophies.

use std::sync::Arc;

use sim::{Best, Catalogue, Challenge, Facts, Game, Opponent, Trophy};

use super::trophies::general_trophies;
use crate::calendar::Day;
use crate::stored::{DailyBest, Person, Standing};

/// A finished match, from one person's seat.
pub(super) struct Played {
    pub catalogue: Catalogue,
    pub game: Arc<Game>,
    pub mode: String,
    /// When it began, which tells it from any other.
    pub date: String,
    pub facts: Facts,
    /// 1 for a win, and a half for a draw.
    pub score: f64,
    /// Whether it had no help, handicap or rules of the player's own.
    pub is_fair: bool,
    /// The other seat's rating, if it has one.
    pub against: Option<f64>,
    /// Its name, if that is a bot's.
    pub bot: Option<String>,
    /// Who it is, if the match was as on the tour.
    pub opponent: Option<Opponent>,
    /// A table of records, and the figure for it.
    pub best: Option<(String, Best, u64)>,
    /// The day and the par of a daily challenge.
    pub daily: Option<(Day, u64)>,
}

impl Played {
    /// A second time, it does nothing.
    pub(super) fn add_to(&self, person: &mut Person) {
        if !person.count(&self.date) {
            return;
        }
        let mut facts = self.facts.clone();
        facts.set("fair", self.is_fair);
        if let Some(rating) = self
            .against
            .filter(|_| self.score == 1.0 && self.bot.is_some())
        {
            facts.set("beaten_rating", rating as u64);
        }
        let standing = person.standings.entry(self.game.name.into()).or_default();
        match self.daily {
            _ if !self.is_fair => {}
            Some((day, par)) => self.count_daily(standing, (day, par), &mut facts),
            None => {
                self.rate(standing, &mut facts);
                self.give_stars(standing, &mut facts);
                self.keep_best(standing);
            }
        }
        let lacks_star =
            |game: &&Arc<Game>| person.standing(game.name).star_count(game.tour()) == 0;
        let games = self.catalogue.games().iter();
        facts.set(
            "games_without_star",
            games.filter(lacks_star).count() as u64,
        );
        for trophy in self.trophies().filter(|it| it.needs.are_met(&facts)) {
            let day = || Day::today().to_string();
            person.trophies.entry(trophy.id.clone()).or_insert_with(day);
        }
    }

    /// Those that such a match can give. A game's own are for its plain rules.
    pub(super) fn trophies(&self) -> impl Iterator<Item = &Trophy> {
        let own = self.game.tour().trophies.iter();
        let own = own.filter(|_| self.is_fair && self.daily.is_none());
        let fits = |trophy: &&Trophy| trophy.mode.as_ref().is_none_or(|mode| *mode == self.mode);
        general_trophies().iter().chain(own).filter(fits)
    }

    fn rate(&self, standing: &mut Standing, facts: &mut Facts) {
        let (Some(against), curve) = (self.against, &self.game.tour().curve) else {
            return;
        };
        if standing.rating.is_settled() {
            let chance = curve.chance(against, standing.rating.points);
            facts.set("odds_against", (chance * 100.0).round() as u64);
        }
        standing.rating.count_on(curve, against, self.score);
        standing.note_rating();
        if let Some(bot) = self.bot.clone().filter(|_| self.score != 0.5) {
            let so_far = standing.against.entry(bot).or_default();
            facts.set("losses_before", so_far.run.min(0).unsigned_abs());
            so_far.count(self.score == 1.0);
            facts.set("wins_in_a_row", so_far.run.max(0).unsigned_abs());
        }
    }

    fn give_stars(&self, standing: &mut Standing, facts: &mut Facts) {
        let (Some(opponent), tour) = (&self.opponent, self.game.tour()) else {
            return;
        };
        let [first, second] = opponent.feats.each_ref().map(|it| it.needs.are_met(facts));
        let stars = standing.stars.entry(opponent.bot.clone()).or_default();
        for (star, is_earned) in stars.iter_mut().zip([self.score == 1.0, first, second]) {
            *star |= is_earned;
        }
        facts.set(
            "opponents_stars",
            stars.iter().filter(|&&it| it).count() as u64,
        );
        let beaten = tour
            .opponents
            .iter()
            .filter(|it| standing.stars_from(&it.bot)[0]);
        facts.set("opponents_beaten", beaten.count() as u64);
        facts.set("tour_done", standing.frontier(tour) == tour.opponents.len());
    }

    fn keep_best(&self, standing: &mut Standing) {
        if let Some((table, best, figure)) = self.best.clone() {
            standing.keep_best(table, best, figure);
        }
    }

    fn count_daily(&self, standing: &mut Standing, (day, par): (Day, u64), facts: &mut Facts) {
        let Some(Challenge { twist, .. }) = Challenge::of(&self.game, day.0) else {
            return;
        };
        let Some(result) = twist.result(facts) else {
            return;
        };
        let in_time = false;
        let best = (standing.dailies.entry(day)).or_insert(DailyBest {
            result,
            par,
            in_time,
        });
        if twist.measure.reaches(result, best.result) {
            best.result = result;
        }
        let has_made_par = twist.measure.reaches(result, par);
        best.in_time |= has_made_par && Day::of(&self.date) == Some(day);
        facts.set("made_par", has_made_par);
        facts.set("streak", standing.streak(day) as u64);
    }
}
