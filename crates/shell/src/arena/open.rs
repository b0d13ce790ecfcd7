//! The ways into a tournament: a new one, a stored one, or the command line's.

use std::path::PathBuf;

use bevy::prelude::*;
use sim::{Catalogue, Error, Game, Look, Occupant, RIVAL, Rating, Tournament, WatchTournament};

use super::state::Arena;
use crate::calendar::now;
use crate::flow::{OrTell, Screen, go};
use crate::stored::{Begun, Disk, Kept, Settings, Tournaments};
use crate::table::portable;
use crate::words::{name_on_screen, shorten, title_of};

/// Opens the window on a tournament. If the same one was left unfinished, that goes on.
pub struct TournamentPlugin(pub WatchTournament);

impl Plugin for TournamentPlugin {
    fn build(&self, app: &mut App) {
        let asked = self.0.clone();
        app.add_systems(PostStartup, move |world: &mut World| {
            follow_command(world, asked.clone())
        });
    }
}

fn follow_command(world: &mut World, asked: WatchTournament) {
    let mut new = asked.tournament;
    // As without a window, the rival is nobody's in particular.
    for seat in (new.setup.seats.iter_mut()).filter(|it| it.player.eq_ignore_ascii_case(RIVAL)) {
        seat.player = Rating::default().rival();
    }
    let player = &world.resource::<Kept<Settings>>().player;
    let is_same = |begun: &Begun| {
        let old = &begun.tournament;
        (&old.setup, old.format, old.games, old.limit)
            == (&new.setup, new.format, new.games, new.limit)
            && (old.seed == new.seed || !asked.has_seed)
            && (&begun.record, &begun.player) == (&asked.record, player)
            && !begun.is_over()
    };
    let mut stored = world.resource::<Kept<Tournaments>>().begun.iter();
    match stored.rfind(|(_, begun)| is_same(begun)) {
        Some((date, begun)) => {
            _ = enter(world, date.clone(), begun.tournament.clone(), asked.record).or_tell(world)
        }
        None => begin(world, new, asked.record),
    }
}

pub(crate) fn begin(world: &mut World, tournament: Tournament, record: Option<PathBuf>) {
    let date = now();
    let begun = Begun {
        tournament: tournament.clone(),
        player: world.resource::<Kept<Settings>>().player.clone(),
        record: record.clone(),
    };
    if enter(world, date.clone(), tournament, record)
        .or_tell(world)
        .is_some()
    {
        let store = |In((date, begun)), mut all: ResMut<Kept<Tournaments>>, mut disk: Disk| {
            all.begin(&mut disk, date, begun)
        };
        world.run_system_cached_with(store, (date, begun)).ok();
    }
}

/// Whether the menu may open it. No stored file starts a program or names a file to write.
pub(crate) fn can_go_on(game: &Game, begun: &Begun) -> bool {
    let spelled = |setup| {
        serde_json::to_string(&setup)
            .ok()
            .map(|it| it.to_lowercase())
    };
    let setup = &begun.tournament.setup;
    let is_portable = spelled(portable(game, setup.clone())) == spelled(setup.clone());
    begun.is_over() || (is_portable && begun.record.is_none())
}

pub(crate) fn go_on(date: String, begun: Begun) -> impl Command {
    move |world: &mut World| _ = enter(world, date, begun.tournament, None).or_tell(world)
}

fn enter(
    world: &mut World,
    date: String,
    tournament: Tournament,
    record: Option<PathBuf>,
) -> Result<(), Error> {
    tournament.check().map_err(Error::Failed)?;
    let game = world.resource::<Catalogue>().game(&tournament.setup.game)?;
    let me = name_on_screen(&world.resource::<Kept<Settings>>().player);
    let mut players: Vec<(String, Option<Look>)> = Vec::new();
    for seat in &tournament.setup.seats {
        let (name, face) = match game.occupant(&seat.player, world.resource()) {
            Ok(Occupant::Human) => (me.into(), None),
            Ok(bot) => (
                title_of(&bot.player()),
                Some(game.look(&seat.player, world.resource())),
            ),
            // Its file has gone. A finished tournament can still be looked at.
            Err(_) => (seat.player.clone(), Some(Look::of(""))),
        };
        let mut name = shorten(&name, 16);
        if players.iter().any(|(taken, _)| *taken == name) {
            name = format!("{name} #{}", players.len() + 1);
        }
        players.push((name, face));
    }
    world.insert_resource(Arena {
        date,
        game,
        tournament,
        players,
        berths: Vec::new(),
        has_begun: false,
        speed: 1.0,
        is_skipping: false,
        record,
    });
    go(world, Screen::Tournament);
    Ok(())
}
