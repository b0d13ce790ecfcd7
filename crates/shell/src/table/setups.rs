//! What the shell reads from a set-up, and what it keeps of one in a file.

use std::path::Path;

use bevy::prelude::*;
use sim::{DataFolder, Game, Opponent, RIVAL, Scope, SeatSetup, Setting, Setup, Values, files};
use tape::Head;

use super::seating::Table;
use crate::stored::Person;
use crate::words::{HUMAN, PERSON, people_in};

/// A player as the catalogue takes it: the rival comes at the rating of whoever is playing.
pub(super) fn with_rating(me: &Person, game: &Game, player: &str) -> String {
    match player {
        RIVAL => me.rating(game.name).rival(),
        _ => player.into(),
    }
}

/// The rating of the bot in a seat, if it is one of the ladder's as it comes.
pub(crate) fn bot_rating(
    game: &Game,
    setup: &Setup,
    index: usize,
    me: &Person,
    folder: &DataFolder,
) -> Option<f64> {
    let seat = setup.seats.get(index)?;
    let is_set = |it: &Setting| it.scope == Scope::Bot && seat.options.text(it.name).is_some();
    let is_own = !game.settings.iter().any(is_set) && game.user_bot(&seat.player, folder).is_none();
    game.rating(&with_rating(me, game, &seat.player))
        .filter(|_| is_own)
}

/// A person against an opponent, as on the tour.
pub(crate) fn tour_setup(game: &Game, bot: &str, folder: &DataFolder) -> Option<Setup> {
    let seat = (game.user_bot(bot, folder)).map_or_else(|| bot.into(), |_| Game::tour_seat(bot));
    Some(Setup {
        game: game.name.into(),
        mode: game.usual_mode(2).ok()?.name.into(),
        seats: vec![SeatSetup::new(HUMAN), SeatSetup::new(seat)],
        ..default()
    })
}

/// Whom a set-up plays, if it is [as on the tour](tour_setup) from either side.
pub(crate) fn tour_opponent<'a>(
    game: &'a Game,
    setup: &Setup,
    folder: &DataFolder,
) -> Option<&'a Opponent> {
    let mut setup = setup.clone();
    let own = people_in(&setup).next()?;
    setup.seats.swap(0, own);
    setup.seats[0].options = default();
    let opponent = game.opponent(&setup.seats.get(1)?.player)?;
    (tour_setup(game, &opponent.bot, folder)? == setup).then_some(opponent)
}

/// Spells each player as the menu does. The command line takes names in any letter case.
pub(super) fn respell(game: &Game, setup: &mut Setup) {
    for seat in &mut setup.seats {
        let bots = game.bots.iter().map(|&(name, _)| name);
        let mut names = bots.chain([HUMAN, RIVAL]);
        if let Some(name) = names.find(|name| name.eq_ignore_ascii_case(&seat.player)) {
            seat.player = name.into();
        }
    }
}

/// Whether it has a handicap, a rules file, or a player or a setting of the match that no menu offers.
pub(super) fn is_custom(game: &Game, setup: &Setup) -> bool {
    let is_used = |setting: &Setting| match setting.scope {
        Scope::Handicap => {
            let mut seats = setup.seats.iter();
            seats.any(|seat| seat.options.text(setting.name).is_some())
        }
        Scope::Match => setup.options.text(setting.name).is_some_and(|value| {
            !is_offered(setting) || (setting.name == "rules" && files::exists(Path::new(value)))
        }),
        Scope::Bot | Scope::Person => false,
    };
    let (mut settings, mut seats) = (game.settings.iter(), setup.seats.iter());
    settings.any(|setting| setting.applies_to(&setup.mode) && is_used(setting))
        || seats.any(|seat| leads_outside(game, &seat.player))
}

/// Whether a player names a path or a command. Of those with a colon, `rival:1400` does not.
fn leads_outside(game: &Game, player: &str) -> bool {
    player.contains(':') && game.rating(player).is_none()
}

/// The set-up of a match from a file, whose notes may be missing or wrong. The file may be
/// anyone's, so it cannot seat a named bot of the user's either.
pub(super) fn of_file(game: &Game, Head { notes, report, .. }: Head, folder: &DataFolder) -> Setup {
    let mut setup = Setup {
        mode: report.mode,
        ..notes.setup
    };
    setup.seats.resize_with(report.seats.len(), default);
    for seat in &mut setup.seats {
        if game.is_named_bot(&seat.player, folder) {
            seat.player.clear();
        }
    }
    portable(game, setup)
}

/// A set-up with only what the menu can give it, so that no file starts a command or names a log.
pub(crate) fn portable(game: &Game, mut setup: Setup) -> Setup {
    let has_row = |name: &str| {
        let mut settings = game.settings.iter();
        settings.any(|setting| setting.name == name && is_offered(setting))
    };
    respell(game, &mut setup);
    setup.game = game.name.into();
    setup
        .options
        .retain(|name| name == Table::FIELD || has_row(name));
    for seat in &mut setup.seats {
        seat.options.retain(|name| name == PERSON || has_row(name));
        if seat.player.is_empty() || leads_outside(game, &seat.player) {
            seat.player = game.ladder().last().unwrap_or(HUMAN).into();
        }
    }
    setup
}

/// Whether the menu has a row for it.
pub(crate) fn is_offered(setting: &Setting) -> bool {
    !matches!(setting.values, Values::Hidden)
}
