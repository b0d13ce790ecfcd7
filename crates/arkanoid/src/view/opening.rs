//! Offers a level file that has been opened in the window.

use bevy::prelude::*;
use stage::{Notice, Offer, Opened};

use crate::info::ARKANOID;
use crate::levels;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, offer_opened_files);
}

fn offer_opened_files(
    mut opened: MessageReader<Opened>,
    mut offers: MessageWriter<Offer>,
    mut notices: MessageWriter<Notice>,
) {
    for Opened(path) in opened.read() {
        if let Err(refusal) = levels::read(path) {
            notices.write(Notice(refusal.to_string()));
        } else {
            offers.write(Offer {
                game: ARKANOID.name,
                setting: "levels",
                value: path.to_string_lossy().into(),
            });
        }
    }
}
