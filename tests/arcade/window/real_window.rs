//! The real binary under Xvfb with software Vulkan, played with real keys.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use super::harness::folder_with;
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
        .args(["-noreset", "-displayfd", "1", "-screen", "0", "1280x720x24"])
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

/// Runs a command to its end, on a display.
fn run(display: &str, words: &str) {
    let mut command = Command::new("timeout");
    command
        .arg("120")
        .args(words.split(' '))
        .env("DISPLAY", display);
    assert!(command.status().unwrap().success(), "{words}");
}

/// The program, once its window has the keyboard.
fn open(display: &str, folder: &Path, arguments: &str) -> Running {
    let program = arcade(folder, arguments)
        .env("DISPLAY", display)
        .spawn()
        .unwrap();
    let id = program.id();
    run(
        display,
        &format!("xdotool search --sync --onlyvisible --pid {id} --name Arcade windowfocus"),
    );
    Running(program)
}

/// Waits for a saved match of Pong, and gives its first line.
fn saved(folder: &Path) -> Value {
    let read = |_| {
        sleep(Duration::from_millis(100));
        unpack(&folder.join("saves/pong-.save"))
    };
    (0..1200).find_map(read).expect("a match is saved")[0].take()
}

fn end_by(signal: &str, mut program: Running) {
    run("", &format!("kill -{signal} {}", program.0.id()));
    assert!(program.0.wait().unwrap().success(), "{signal}");
}

#[test]
fn a_signal_keeps_the_match_and_its_replay_as_closing_the_window_does() {
    let (_server, display) = display();
    for signal in ["TERM", "HUP"] {
        let folder = folder_with(json!({}));
        let program = open(&display, folder.path(), "play pong");
        saved(folder.path());
        end_by(signal, program);
        let replays = sim::files::list(&folder.path().join("replays"));
        assert_eq!(unpack(&replays[0]).unwrap()[0], saved(folder.path()));
    }
}

#[test]
fn p_pauses_on_real_layouts() {
    for layout in ["de", "fr", "us -variant dvorak"] {
        let ((_server, display), folder) = (display(), folder_with(json!({})));
        run(&display, &format!("setxkbmap {layout}"));
        let program = open(&display, folder.path(), "play pong --seed 7");
        let running = saved(folder.path());
        run(&display, "xdotool key p");
        assert!((0..600).any(|_| saved(folder.path()) != running));
        let paused = saved(folder.path());
        sleep(Duration::from_secs(1));
        end_by("TERM", program);
        assert_eq!(
            (saved(folder.path()), &paused["report"]["seed"]),
            (paused.clone(), &7.into()),
            "{layout}"
        );
    }
}

#[test]
fn real_keys_lead_from_the_menu_into_each_game_and_move_the_player() {
    let (_server, display) = display();
    let xdotool = |words: &str| run(&display, &format!("xdotool {words}"));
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
        let mut program = open(&display, folder.path(), "");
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
