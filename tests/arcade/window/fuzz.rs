//! Someone else's files, with any values changed: they are refused, or they play and draw.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer search.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{TestRunner, contextualize_config};
use serde_json::{Value, json};
use sim::{Snapshot, StoredSnapshot, Ticks, files};
use tape::{Replay, ReplayRunner};

use super::harness::{TestWindow, games};
use crate::files::{fixtures, pack, unpack};

/// Where to change a file, and what to put there.
type Edit = (Vec<Index>, Value);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let odd = json!([
        0,
        1,
        2,
        3,
        -1,
        9,
        19,
        39,
        40,
        127,
        -128,
        255,
        32767,
        65535,
        2147483647,
        -2147483648,
        4294967295_u32,
        u64::MAX,
        0.5,
        1e-30,
        1e9,
        -1e9,
        3e38,
        1e39,
        null,
        true,
        false,
        "",
        "é",
        [],
        {}
    ]);
    prop::collection::vec(
        (
            prop::collection::vec(any::<Index>(), 12),
            select(odd.as_array().unwrap().clone()),
        ),
        1..3,
    )
}

/// Walks down to a leaf and changes it. An empty list or map instead drops or doubles a part.
fn apply(value: &mut Value, (path, new): (&[Index], &Value)) {
    let [step, rest @ ..] = path else { return };
    let stops_here = rest.first().is_some_and(|next| next.index(3) == 0);
    match value {
        Value::Array(all) if !all.is_empty() => match step.index(all.len()) {
            index if stops_here && new.is_array() => all.push(all[index].clone()),
            index if stops_here && new.is_object() => drop(all.remove(index)),
            index => apply(&mut all[index], (rest, new)),
        },
        Value::Object(all) if !all.is_empty() => {
            let key = all.keys().nth(step.index(all.len())).unwrap().clone();
            if stops_here && new.is_object() {
                all.remove(&key);
            } else {
                apply(&mut all[&key], (rest, new));
            }
        }
        leaf => *leaf = new.clone(),
    }
}

/// `test` says whether a changed file was accepted. If few are, the search has tried only the first
/// check of the loader, and fails.
fn search(cases: u32, seeds: &[Value], test: impl Fn(Value) -> bool) {
    let (changed, accepted) = (Cell::new(0), Cell::new(0));
    let mut runner = TestRunner::new(contextualize_config(ProptestConfig {
        max_shrink_iters: 0,
        ..ProptestConfig::with_cases(cases)
    }));
    let searched = runner.run(&(0..seeds.len(), edits()), |(seed, edits)| {
        let mut value = seeds[seed].clone();
        edits
            .iter()
            .for_each(|(path, new)| apply(&mut value, (path, new)));
        if value != seeds[seed] {
            changed.set(changed.get() + 1);
            accepted.set(accepted.get() + u32::from(test(value)));
        }
        Ok(())
    });
    searched.unwrap();
    let (changed, accepted) = (changed.get(), accepted.get());
    println!("{accepted} of {changed} changed files were accepted");
    assert!((changed / 20..changed).contains(&accepted) && accepted > 0);
}

fn stored(part: &str) -> Vec<PathBuf> {
    files::list(&fixtures().join(part))
}

#[test]
fn any_saved_state_is_refused_or_plays_and_draws() {
    let mut app = games().headless();
    let mut seeds = Vec::new();
    for game in app.catalogue().games().to_vec() {
        for mode in game.modes {
            let started = app
                .start(
                    &format!(
                        "{} --mode {}{}",
                        game.name,
                        mode.name,
                        " --seat expert".repeat(mode.seats[0])
                    ),
                    1,
                )
                .unwrap();
            app.finish(started, Ticks(1931));
            seeds.push(json!(Snapshot::take(app.world(), started).store()));
        }
    }
    seeds.extend(
        stored("saves")
            .iter()
            .map(|save| unpack(save).unwrap()[2].take()),
    );

    let mut window = TestWindow::playing("pong");
    window.tap(&[bevy::prelude::KeyCode::Escape]);
    window.set_frame_rate(8.0);
    let window = RefCell::new(window);
    search(1500, &seeds, |state| {
        let mut window = window.borrow_mut();
        let stored =
            serde_json::from_value::<StoredSnapshot>(state).map_err(|cause| cause.to_string());
        let loaded = stored.and_then(|stored| stored.load(window.world_mut()));
        if let Ok(snapshot) = &loaded {
            let game = snapshot.spawn(window.world_mut());
            window.world_mut().spawn(stage::View { game, mind: true });
            for _ in 0..3 {
                window.frames(1);
                sim::run_ticks(window.world_mut(), game, Ticks(100));
            }
            window.world_mut().despawn(game);
        }
        loaded.is_ok()
    });
}

#[test]
fn a_paddle_of_almost_no_size_is_drawn() {
    let mut state = unpack(&fixtures().join("saves/arkanoid-Ada.save")).unwrap()[2].take();
    state["members"][0]["paddle"]["half_thickness"] = json!(1e-30);
    let mut window = TestWindow::new();
    let snapshot = serde_json::from_value::<StoredSnapshot>(state)
        .unwrap()
        .load(window.world_mut())
        .unwrap();
    let game = snapshot.spawn(window.world_mut());
    let view = window
        .world_mut()
        .spawn(stage::View { game, mind: true })
        .id();
    window.frames(2);
    assert!(window.world().get::<bevy::prelude::Mesh2d>(view).is_some());
}

#[test]
fn any_replay_is_refused_or_plays_to_its_own_result() {
    let seeds: Vec<_> = [stored("replays"), stored("saves")]
        .concat()
        .iter()
        .filter_map(|path| unpack(path))
        .collect();
    let (runner, file) = (
        RefCell::new(ReplayRunner::new(&games())),
        tempfile::NamedTempFile::new().unwrap(),
    );
    search(400, &seeds, |lines| {
        pack(file.path(), &lines);
        let Ok(replay) = Replay::read(file.path()) else {
            return false;
        };
        // Nearly any change is caught by a hash, but only by playing it, which is what is tried here.
        if let Ok((_, report)) = runner.borrow_mut().open(&replay) {
            assert_eq!(report, replay.head.report);
        }
        true
    });
}
