//! Copies text for the player, or shows it where there is no clipboard.

use bevy::clipboard::Clipboard;
use bevy::prelude::*;

use crate::screen::Notice;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(copy);
}

/// Asks for a line to be put on the clipboard.
#[derive(Event)]
pub struct CopyText {
    /// What it is, for the notice: `position`.
    pub what: &'static str,
    /// The line.
    pub text: String,
}

fn copy(
    asked: On<CopyText>,
    clipboard: Option<ResMut<Clipboard>>,
    mut notices: MessageWriter<Notice>,
) {
    let CopyText { what, text } = &*asked;
    let usable = clipboard.filter(|_| is_clipboard_allowed());
    let words = match usable.map(|mut clipboard| clipboard.set_text(text)) {
        Some(Ok(())) => "Copied the",
        _ => "The clipboard cannot be used. The",
    };
    notices.write(Notice(format!("{words} {what}: {text}")));
}

/// A browser has no clipboard for a page that came over plain HTTP, and throws if it is used.
fn is_clipboard_allowed() -> bool {
    #[cfg(target_family = "wasm")]
    return web_sys::window().is_some_and(|window| window.is_secure_context());
    #[cfg(not(target_family = "wasm"))]
    true
}
