//! What tells the results of one set-up from another's, whatever their files and bots are named.

use std::hash::Hasher;
use std::io;

use bevy::prelude::*;
use fnv::FnvHasher;
use serde::Serialize;
use sim::{Error, Headless, Launch, Occupant, Options, Report, Scope, Seats, Snapshot};

/// The report on a match of `launch` that has yet to begin, with its fingerprints. No outside bot
/// is started for it.
pub(crate) fn sample_report(app: &mut Headless, launch: &Launch) -> Result<Report, Error> {
    let mut launch = launch.clone();
    for (occupant, _) in &mut launch.seats {
        if let Occupant::Outside(_) = occupant {
            *occupant = Occupant::Human;
        }
    }
    let mut report = sample(app, &launch, with_profiles)?;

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
