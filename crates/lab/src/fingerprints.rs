//! What tells the results of one set-up from another's, whatever their files and bots are named.

use std::hash::Hasher;
use std::io;

use bevy::prelude::*;
use fnv::FnvHasher;
use serde::Serialize;
use sim::{Error, Headless, Launch, Occupant, Options, Reaction, Report, Scope, Seats, Snapshot};

/// The report on a match of `launch` that has yet to begin, with its fingerprints. No outside bot
/// is started for it.
pub(crate) fn sample_report(app: &mut Headless, launch: &Launch) -> Result<Report, Error> {
    let reactions: Result<Vec<_>, _> = launch.seats.iter().map(late_by).collect();
    let mut launch = launch.clone().without_programs();
    let mut report = sample(app, &launch, with_profiles)?;
    (report.seats.iter_mut().zip(reactions?)).for_each(|(seat, time)| seat.reaction_ms = time);

    // With the same seed and the same players, how a match starts depends on its rules alone.
    let settings = app.catalogue().game(&report.game)?.settings;
    let is_handicap = |name: &str| {
        let mut settings = settings.iter();
        settings.any(|setting| setting.name == name && setting.scope == Scope::Handicap)
    };
    let as_anyone = |(occupant, options): &mut (Occupant, Options)| {
        *occupant = Occupant::Human;
        options.retain(is_handicap);
    };
    launch.seats.iter_mut().for_each(as_anyone);
    report.rules = Some(sample(app, &launch, |world, match_id| {
        fingerprint(&Snapshot::take(world, match_id).store())
    })?);
    Ok(report)
}

/// How late a seat's outside bot or model sees the match, if at all.
pub(crate) fn late_by(
    (occupant, options): &(Occupant, Options),
) -> Result<Option<Reaction>, Error> {
    let time = outside::reaction(options)?;
    Ok((matches!(occupant, Occupant::Outside(_)) && time.0 > 0.0).then_some(time))
}

/// A player's name in a table of ratings, where it says on which terms it played.
pub(crate) fn name_on_terms(name: &str, late_by: Option<Reaction>) -> String {
    late_by.map_or(name.into(), |Reaction(time)| {
        format!("{name} ({time} ms late)")
    })
}

fn sample<T>(
    app: &mut Headless,
    launch: &Launch,
    read: impl FnOnce(&World, Entity) -> Result<T, Error>,
) -> Result<T, Error> {
    let match_id = launch.start(app.world_mut(), 0)?;
    let found = read(app.world(), match_id);
    app.world_mut().despawn(match_id);
    found
}

/// Each profile is taken as its game has read it, so the way that its file is written is no matter.
fn with_profiles(world: &World, match_id: Entity) -> Result<Report, Error> {
    let mut report = Report::of(world, match_id).expect("it is a match");
    for (line, &seat) in report.seats.iter_mut().zip(Seats::of(world, match_id)) {
        if let Some(Occupant::Bot(profile)) = Occupant::of(world, seat) {
            line.profile = Some(fingerprint(&profile.values)?);
        }
    }
    Ok(report)
}

fn fingerprint(value: &impl Serialize) -> Result<String, Error> {
    let mut hasher = FnvHasher::default();
    hasher.write(&serde_json::to_vec(value).map_err(io::Error::from)?);
    Ok(format!("{:016x}", hasher.finish()))
}
