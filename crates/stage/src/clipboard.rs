//! Copies and pastes text for the player, and makes the links that are copied.

use bevy::clipboard::{Clipboard, ClipboardRead};
use bevy::prelude::*;

use crate::screen::Notice;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(copy)
        .add_observer(paste)
        .add_systems(Update, hand_over.run_if(resource_exists::<Pasting>));
}

/// A notice does not repeat a longer line.
const LONGEST_SHOWN: usize = 160;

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
    notices.write(Notice(
        match usable.map(|mut clipboard| clipboard.set_text(text)) {
            Some(Ok(())) if text.len() > LONGEST_SHOWN => format!("Copied the {what}."),
            Some(Ok(())) => format!("Copied the {what}: {text}"),
            _ => format!("The clipboard cannot be used. The {what}: {text}"),
        },
    ));
}

/// Asks for what is on the clipboard, which then comes as [`Pasted`].
#[derive(Event)]
pub struct Paste;

/// What was on the clipboard. It is empty if that cannot be read.
#[derive(Event)]
pub struct Pasted(pub String);

/// A browser first asks its user.
#[derive(Resource)]
struct Pasting(ClipboardRead);

fn paste(_: On<Paste>, clipboard: Option<ResMut<Clipboard>>, mut commands: Commands) {
    match clipboard.filter(|_| is_clipboard_allowed()) {
        Some(mut clipboard) => commands.insert_resource(Pasting(clipboard.fetch_text())),
        None => commands.trigger(Pasted(String::new())),
    }
}

fn hand_over(mut pasting: ResMut<Pasting>, mut commands: Commands) {
    if let Some(text) = pasting.0.poll_result() {
        commands.remove_resource::<Pasting>();
        commands.trigger(Pasted(text.unwrap_or_default()));
    }
}

/// A link that plays a game with these parameters, whose values need no escapes. Where no site is
/// known, it is the command that does the same.
pub fn link_to(game: &str, parameters: &[(&str, String)]) -> String {
    let site = site();
    let each = |(name, value): &(&str, String)| match site {
        Some(_) => format!("&{name}={value}"),
        None => format!(" --{name} {value}"),
    };
    let parameters: String = parameters.iter().map(each).collect();
    match site {
        Some(site) => format!("{site}?game={game}{parameters}"),
        None => format!("arcade play {game}{parameters}"),
    }
}

#[cfg(target_family = "wasm")]
fn site() -> Option<String> {
    let location = web_sys::window()?.location();
    Some(location.origin().ok()? + &location.pathname().ok()?)
}

/// The desktop knows of a site only if it was told of one, as it started or as it was built.
#[cfg(not(target_family = "wasm"))]
fn site() -> Option<String> {
    let site = std::env::var("ARCADE_SITE")
        .ok()
        .or(option_env!("ARCADE_SITE").map(Into::into));
    site.filter(|site| !site.is_empty())
}

/// A browser has no clipboard for a page that came over plain HTTP, and throws if it is used.
fn is_clipboard_allowed() -> bool {
    #[cfg(target_family = "wasm")]
    return web_sys::window().is_some_and(|window| window.is_secure_context());
    #[cfg(not(target_family = "wasm"))]
    true
}
