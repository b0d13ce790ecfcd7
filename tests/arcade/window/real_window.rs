//! The real binary under Xvfb with software Vulkan, played with real keys.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::files::unpack;
use crate::program::arcade;

/// Stopped when the test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A virtual display, and its name.
fn display() -> (Running, String) {
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1280x720x24"])
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Running(server.expect("scripts/test installs Xvfb"));
    let number = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    (server, format!(":{number}"))
}

#[test]
fn real_keys_lead_from_the_menu_into_each_game_and_move_the_player() {
    let (_server, display) = display();
    let xdotool = |words: &str| {
        assert!(
            Command::new("timeout")
                .args(["120", "xdotool"])
                .args(words.split(' '))
                .env("DISPLAY", &display)
                .status()
                .unwrap()
                .success()
        )
    };
    type HasMoved = fn(&Value) -> bool;
    let games: [(&str, &str, HasMoved); 3] = [
        ("pong", "Up", |seat| {
            seat["position"][1].as_f64() > Some(100.0)
        }),
        ("arkanoid", "Left", |seat| {
            seat["position"][0].as_f64().is_some_and(|x| x < -100.0)
        }),
        ("tetris", "Left", |seat| {
            seat["tetris.hand"]["falling"]["placement"]["location"]["x"]
                .as_i64()
                .is_some_and(|x| x < 2)
        }),
    ];
    for (index, (game, key, has_moved)) in games.into_iter().enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let mut program = Running(
            arcade(folder.path(), "")
                .env("DISPLAY", &display)
                .spawn()
                .unwrap(),
        );
        xdotool(&format!(
            "search --sync --onlyvisible --pid {} --name Arcade windowfocus",
            program.0.id()
        ));
        xdotool(&format!("key {}Return Return", "Right ".repeat(index)));

        // The autosave shows where the player is.
        let save = folder.path().join(format!("saves/{game}-.save"));
        let moved = (0..60).any(|_| {
            xdotool(&format!("keyup {key} keydown {key}"));
            sleep(Duration::from_secs(2));
            assert_eq!(program.0.try_wait().unwrap(), None);
            unpack(&save).is_some_and(|lines| has_moved(&lines[2]["members"][0]))
        });
        xdotool(&format!("keyup {key}"));
        assert!(
            moved,
            "{game}: {:?}",
            unpack(&save).map(|lines| lines[2]["members"][0].to_string())
        );
    }
}

#[test]
fn no_graphics_driver_gets_a_short_message_with_the_cure() {
    let ((_server, display), folder) = (display(), tempfile::tempdir().unwrap());
    let hidden = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, "none"));
    let ended = arcade(folder.path(), "")
        .env("DISPLAY", display)
        .envs(hidden)
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&ended.stderr);
    assert!(
        ended.status.code() == Some(1)
            && message.contains("mesa-vulkan-drivers")
            && !message.contains("panicked"),
        "{message}"
    );
}
