//! The level sets and the levels that the menu offers.

use std::path::Path;

use sim::{Choice, DataFolder, Setup, files};

use crate::levels::{self, CAMPAIGN, RANDOM};

/// The user's own folder, inside the data folder.
pub(crate) const OWN_FOLDER: &str = "levels";
/// Where Debian installs the sets of the two LBreakout games.
const INSTALLED: [(&str, &str); 2] = [
    ("HD", "/usr/share/games/lbreakouthd/levels"),
    ("2", "/usr/share/games/lbreakout2/levels"),
];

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
pub(crate) fn levels_reached(setup: &Setup, _: &DataFolder) -> Vec<Choice> {
    let source = setup.options.text("levels").unwrap_or(CAMPAIGN);
    let reached = if source.eq_ignore_ascii_case(CAMPAIGN) {
        setup.reached()
    } else {
        u32::MAX
    };
    let levels = levels::named(source).unwrap_or_default();
    (0..=reached)
        .zip(levels.iter())
        .map(|(index, level)| Choice::new(index + 1, format!("{} {}", index + 1, level.title)))
        .collect()
}
