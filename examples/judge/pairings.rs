//! Draws the seats of a match from the tour.

use sim::{Dice, Game};

use crate::Done;

/// No match uses this stream.
const STREAM: u64 = 0x9a12;

#[derive(clap::Args)]
pub(crate) struct Pairings {
    /// The seats of each match
    #[arg(long, default_value_t = 2)]
    seats: usize,
    /// The most places on the tour between two seats: 1 for equals and neighbours
    #[arg(long, default_value_t = 1)]
    reach: usize,
    /// The weakest opponent that plays
    #[arg(long)]
    from: Option<String>,
    /// The strongest
    #[arg(long)]
    up_to: Option<String>,
}

impl Pairings {
    /// Each seat is any of `reach + 1` opponents in a row, so with a reach of 1 half of the pairs
    /// are equals.
    pub(crate) fn draw(&self, game: &Game, seed: u64) -> Done<Vec<String>> {
        let tour = &game.tour().opponents;
        let place = |bot: &Option<String>, usual| match bot {
            Some(bot) => tour.iter().position(|one| one.bot == *bot),
            None => Some(usual),
        };
        let ends = place(&self.from, 0).zip(place(&self.up_to, tour.len() - 1));
        let cast = ends.and_then(|(from, up_to)| tour.get(from..=up_to));
        let rows: Vec<_> = cast.unwrap_or(&[]).windows(self.reach + 1).collect();
        if rows.is_empty() {
            return Err("the tour has too few opponents between those".into());
        }
        let mut dice = Dice::new(seed, STREAM);
        let row = rows[dice.below(rows.len() as u32) as usize];
        let seat = |_| row[dice.below(row.len() as u32) as usize].bot.clone();
        Ok((0..self.seats).map(seat).collect())
    }
}
