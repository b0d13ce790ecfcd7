//! The level sets that the menu offers, and how far into the campaign people have got.

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::store::{Document, Scribe};
use sim::{Choice, DataFolder, Inputs, Seats, Setup, files};
use stage::{Notice, Offer, OwnScreen};

use crate::info::ARKANOID;
use crate::levels::{self, CAMPAIGN, RANDOM};
use crate::rules::{Arkanoid, Happened, Mode, Tally, What};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, check_progress).add_systems(
        Update,
        (
            note_progress,
            offer_dropped_files.run_if(not(any_with_component::<OwnScreen>)),
        ),
    );
}

/// The user's own folder, inside the data folder.
pub(crate) const OWN_FOLDER: &str = "levels";
/// Where Debian installs the sets of the two LBreakout games.
const INSTALLED: [(&str, &str); 2] = [
    ("HD", "/usr/share/games/lbreakouthd/levels"),
    ("2", "/usr/share/games/lbreakout2/levels"),
];

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// The furthest level of the campaign that a person has reached, from 0.
    reached: u32,
}

impl Document for Progress {
    const FILE: &str = "arkanoid.json";
    const VERSION: u32 = 1;
}

pub(crate) fn level_sets(_: &Setup, folder: &DataFolder) -> Vec<Choice> {
    let mut sets = vec![
        Choice::new(CAMPAIGN, "The campaign"),
        Choice::new(RANDOM, "Random, endless"),
    ];
    let own = files::list(&folder.join(OWN_FOLDER));
    sets.extend(
        own.iter()
            .filter(|path| path.extension().is_none_or(|end| end != "bak"))
            .map(|path| Choice::file(path)),
    );
    for (game, place) in INSTALLED {
        let installed = files::list(Path::new(place))
            .into_iter()
            .map(|path| Choice::file(&path));
        sets.extend(
            installed.map(|set| Choice::new(set.value, format!("LB{game}: {}", set.label))),
        );
    }
    sets
}

/// The levels of the campaign that have been reached, or all those of another set.
pub(crate) fn levels_reached(setup: &Setup, folder: &DataFolder) -> Vec<Choice> {
    let source = setup.options.text("levels").unwrap_or(CAMPAIGN);
    let reached = if source.eq_ignore_ascii_case(CAMPAIGN) {
        Progress::load(folder).unwrap_or_default().reached
    } else {
        u32::MAX
    };
    let levels = levels::named(source).unwrap_or_default();
    (0..=reached)
        .zip(levels.iter())
        .map(|(index, level)| Choice::new(index + 1, format!("{} {}", index + 1, level.title)))
        .collect()
}

/// The menu reads the file with no way to complain, so a bad one is reported here.
fn check_progress(folder: Res<DataFolder>, mut notices: MessageWriter<Notice>) {
    if let Err(error) = Progress::load(&folder) {
        notices.write(Notice(error.to_string()));
    }
}

fn note_progress(
    mut happened: MessageReader<Happened>,
    matches: Query<(&Arkanoid, &Seats)>,
    people: Query<&Tally, With<Inputs>>,
    folder: Res<DataFolder>,
    mut scribe: ResMut<Scribe>,
) {
    for happened in happened.read() {
        if let What::Cleared(seat) = happened.what
            && let Ok((rules, seats)) = matches.get(happened.game)
            && let Ok(tally) = people.get(seats[seat.index()])
            && rules.mode != Mode::Duel
            && rules.levels.source.eq_ignore_ascii_case(CAMPAIGN)
        {
            let reached = rules.levels.first.saturating_add(tally.levels_cleared);
            let folder = folder.clone();
            scribe.write(move || {
                Progress::update(&folder, |progress| {
                    progress.reached = progress.reached.max(reached)
                })
            });
        }
    }
}

fn offer_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut offers: MessageWriter<Offer>,
    mut notices: MessageWriter<Notice>,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else {
            continue;
        };
        if let Err(refusal) = levels::read(path_buf) {
            notices.write(Notice(refusal.to_string()));
        } else {
            offers.write(Offer {
                game: ARKANOID.name,
                setting: "levels",
                value: path_buf.to_string_lossy().into(),
            });
        }
    }
}
