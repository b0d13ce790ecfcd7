//! Picks a match that is worth watching.

use sim::{Dice, Game, Opponent, Options, SeatSetup, Setup};

use crate::file::{JudgeFile, Programme};

/// No match uses this stream, so a show can be played on the seed that picked it.
const STREAM: u64 = 0x5_4077;

/// The set-up of a show: two opponents of the tour, of unlike styles and near strength, on terms
/// that make it last. The same seed gives the same show. A game has none without a mode for two,
/// or with fewer than two opponents.
pub fn show(game: &Game, seed: u64) -> Option<Setup> {
    let (file, plain) = (JudgeFile::of(game), [neighbours(game)]);
    let own = file.as_ref().map(|file| &file.shows[..]);
    let programmes = own.filter(|own| !own.is_empty()).unwrap_or(&plain);
    let bill: Vec<_> = (programmes.iter())
        .flat_map(|it| it.pairs.iter().map(move |pair| (it, pair.each_ref())))
        .collect();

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
        seats: (pair.map(|bot| SeatSetup::new(Game::tour_seat(bot)))).into(),
        options,
    })
}

/// For a game that lists no shows: neighbours on its tour, of unlike styles if any are.
fn neighbours(game: &Game) -> Programme {
    let all = game.tour().opponents.windows(2);
    let is_unlike = |pair: &[Opponent]| pair[0].style != pair[1].style;
    let any_is = all.clone().any(is_unlike);
    let pairs = all.filter(|pair| is_unlike(pair) || !any_is);
    Programme {
        pairs: (pairs.map(|pair| [0, 1].map(|one| pair[one].bot.clone()))).collect(),
        ..Programme::default()
    }
}

fn one_of<'a, T>(all: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    all.get(dice.below(all.len().max(1) as u32) as usize)
}
