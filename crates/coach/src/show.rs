//! Picks a match that is worth watching.

use sim::{Dice, Game, Opponent, Options, SeatSetup, Setup};

use crate::file::JudgeFile;
use crate::programme::Programme;

/// No match uses this stream, so a show can be played on the seed that picked it.
const STREAM: u64 = 0x5_4077;

/// The set-up of a show: two opponents of the tour, of unlike styles and near strength, on terms
/// that make it last. The same seed gives the same show. A game has none without a mode for two,
/// or with fewer than two opponents.
pub fn show(game: &Game, seed: u64) -> Option<Setup> {
    let (file, plain) = (JudgeFile::of(game), [Programme::default()]);
    let own = file.as_ref().map(|file| &file.shows[..]);
    let programmes = own.filter(|own| !own.is_empty()).unwrap_or(&plain);
    let mut bill: Vec<(&Programme, [&Opponent; 2])> = (programmes.iter())
        .flat_map(|it| it.pairs(game).into_iter().map(move |pair| (it, pair)))
        .collect();
    if bill.is_empty() {
        let neighbours = game.tour().opponents.windows(2);
        bill.extend(neighbours.map(|pair| (&plain[0], [&pair[0], &pair[1]])));
    }

    let mut dice = Dice::new(seed, STREAM);
    let &(programme, mut pair) = one_of(&bill, &mut dice)?;
    pair.rotate_left(dice.below(2) as usize);
    let mut options = Options::default();
    for (name, values) in &programme.draw {
        options.set(name, one_of(values, &mut dice)?);
    }
    let mode = match &programme.mode {
        Some(name) => game.mode(name),
        None => game.usual_mode(pair.len()),
    };
    Some(Setup {
        game: game.name.into(),
        mode: mode.ok()?.name.into(),
        seats: (pair.map(|one| SeatSetup::new(Game::tour_seat(&one.bot)))).into(),
        options,
    })
}

fn one_of<'a, T>(all: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    all.get(dice.below(all.len().max(1) as u32) as usize)
}
