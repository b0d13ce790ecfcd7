//! The trophies that belong to no one game.

use std::sync::LazyLock;

use sim::{Tour, Trophy};

/// Those that any game can give.
pub(crate) fn general_trophies() -> &'static [Trophy] {
    static FILE: LazyLock<Tour> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../../assets/tours/trophies.toml")).expect("it is ours")
    });
    &FILE.trophies
}
