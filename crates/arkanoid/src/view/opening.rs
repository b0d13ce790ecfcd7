//! Offers a level file that has been dropped on the window.

use bevy::prelude::*;
use stage::{Notice, Offer, OwnScreen};

use crate::info::ARKANOID;
use crate::levels;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        offer_dropped_files.run_if(not(any_with_component::<OwnScreen>)),
    );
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
