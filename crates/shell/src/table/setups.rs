//! What the shell reads from a set-up, and what it keeps of one in a file.

use std::path::Path;

use bevy::prelude::*;
use sim::{Game, RIVAL, Scope, Setting, Setup, Values, files};
use tape::Head;

use crate::stored::me;
use crate::words::HUMAN;

pub(super) fn first_person(setup: &Setup) -> Option<usize> {
    setup.seats.iter().position(|seat| seat.player == HUMAN)
}

/// A player as the catalogue takes it: the rival comes at the rating of whoever is playing.
pub(super) fn with_rating(world: &World, game: &Game, player: &str) -> String {
    match player {
        RIVAL => me(world).rating(game.name).rival(),
        _ => player.into(),
    }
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

/// The set-up of a match from a file, whose notes may be missing or wrong.
pub(super) fn of_file(game: &Game, Head { notes, report, .. }: Head) -> Setup {
    let mut setup = Setup {
        mode: report.mode,
        ..notes.setup
    };
    setup.seats.resize_with(report.seats.len(), default);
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
    setup.options.retain(has_row);
    for seat in &mut setup.seats {
        seat.options.retain(has_row);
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
