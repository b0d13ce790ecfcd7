//! Asks the system what each key types with no modifier. winit only tells us as a key is pressed.

use bevy::prelude::*;

/// The keys of the main block, with their scancodes.
#[cfg(any(target_os = "linux", windows))]
fn main_block() -> impl Iterator<Item = (KeyCode, u32)> {
    use bevy::winit::converters::convert_physical_key_code;
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    let key = |code| convert_physical_key_code(PhysicalKey::from_scancode(code));
    (2..=53).map(move |code| (key(code), code))
}

/// Under Wayland it is Xwayland that answers.
#[cfg(target_os = "linux")]
pub(super) fn read() -> Vec<(KeyCode, char)> {
    use x11rb::protocol::xproto::ConnectionExt;
    use xkeysym::Keysym;
    /// The X keycode of scancode 0.
    const FIRST: u8 = 8;
    let ask = || {
        let (server, _) = x11rb::connect(None).ok()?;
        server.get_keyboard_mapping(FIRST, 64).ok()?.reply().ok()
    };
    let Some(map) = ask() else {
        return Vec::new();
    };
    let typed = |(key, code): (KeyCode, u32)| {
        let &symbol = (map.keysyms).get(code as usize * usize::from(map.keysyms_per_keycode))?;
        let typed = match Keysym::new(symbol) {
            Keysym::dead_grave => '`',
            Keysym::dead_acute => '´',
            Keysym::dead_circumflex => '^',
            Keysym::dead_tilde => '~',
            Keysym::dead_diaeresis => '¨',
            symbol => symbol.key_char()?,
        };
        Some((key, typed))
    };
    main_block().filter_map(typed).collect()
}

#[cfg(windows)]
pub(super) fn read() -> Vec<(KeyCode, char)> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };
    let typed = |(key, code)| {
        // SAFETY: it takes and gives plain numbers.
        let typed =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The top bit marks a dead key.
        Some((key, char::from_u32(typed & 0xffff)?))
    };
    main_block().filter_map(typed).collect()
}

/// `web/start.js` leaves the browser's answer on the page.
#[cfg(target_family = "wasm")]
pub(super) fn read() -> Vec<(KeyCode, char)> {
    let ask = || {
        let body = web_sys::window()?.document()?.body()?;
        serde_json::from_str(&body.get_attribute("data-layout")?).ok()
    };
    let pairs: Vec<serde_json::Value> = ask().unwrap_or_default();
    let read = |pair| serde_json::from_value(pair).ok();
    pairs.into_iter().filter_map(read).collect()
}

#[cfg(not(any(target_os = "linux", windows, target_family = "wasm")))]
pub(super) fn read() -> Vec<(KeyCode, char)> {
    Vec::new()
}
