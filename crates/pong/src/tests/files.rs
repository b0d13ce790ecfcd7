//! Rules files, and the saves that hold them.

use super::*;

#[test]
fn a_rules_file_changes_only_what_it_names_and_a_save_holds_it() {
    let (_rules, path) =
        file("half_length = 80\n[pace]\nsteps = [[0, 200]]\n[limits]\nmax_degrees = 75");
    let setup = format!("--mode classic --seat follower --seat master --rules {path}");
    let mut table = Table::new(&setup, 1);
    table.run(360);
    assert_eq!(table.seat::<Paddle>(0).half_length, 80.0);
    assert!((table.ball::<Velocity>(0).x.abs() - 200.0).abs() < 0.01);
    let rules = table.app.world().get::<crate::rules::Pong>(table.match_id);
    assert_eq!(rules.unwrap().tuning.segments, Some(8));
    sim::check::all(
        &Games::new(PongPlugin),
        &format!("pong {setup}"),
        Ticks(2000),
    );
}

#[test]
fn a_number_out_of_its_range_is_refused_in_a_rules_file() {
    let app = Games::new(PongPlugin).headless();
    for (text, words) in [
        (
            "ball_radius = nan",
            "`ball_radius` takes a number from 2 to 30",
        ),
        ("pace.steps = []", "`steps` takes 1 to 100 pairs"),
        ("pace.steps = [[0, 0]]", "`steps` takes a number from 50"),
        ("limits.min_degrees = 60", "the lesser first"),
        ("limits.axis = 'Y'", "the axis \"X\""),
        ("\nlimits.max_degrees = 200", "line 2"),
        (
            "[mode.power]\npick_up_wait = 0",
            "`pick_up_wait` takes a time",
        ),
    ] {
        let (_rules, path) = file(text);
        let error = app
            .launch(&format!("pong {PEOPLE} --rules {path}"))
            .err()
            .unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_save_is_checked_against_ranges_and_not_against_todays_numbers() {
    let mut table = Table::new(PEOPLE, 1);
    let saved = serde_json::json!(Snapshot::take(table.app.world(), table.match_id).store());
    for (gain, loads) in [(21.0, true), (-1.0, false)] {
        let mut saved = saved.clone();
        saved["match"]["pong.rules"]["tuning"]["pace"]["gain"] = gain.into();
        let stored: StoredSnapshot = serde_json::from_value(saved).unwrap();
        assert_eq!(stored.load(table.app.world_mut()).is_ok(), loads);
    }
}

#[test]
fn the_most_extreme_rules_play_save_and_end() {
    for text in [
        "ball_radius = 30\nhalf_length = 200\npaddle_distance = 400\npaddle_speed = 5000\nspin = 5\nfull_swing = 50
         edge_degrees = 75\nlimits = { min_degrees = 75, max_degrees = 75 }\nserve_degrees = [60, 60]\ngrown = 3
         fast_shot = 2\npick_up_wait = '0.5 s'\ncountdown = 0\npace.steps = [[0, 10000]]",
        "ball_radius = 2\nhalf_length = 5\npaddle_distance = 200\npaddle_speed = 100\nsegments = 1\nshrunk = 0.1
         limits = { min_degrees = 0, max_degrees = 0 }\nserve_degrees = [0, 0]\nshrink_after = 0\nshrink_per_hit = 1
         first_countdown = 0\npace = { steps = [[0, 50]], gain = 0, gain_growth = 0 }",
    ] {
        let (_rules, path) = file(text);
        let setup = format!("--mode power --seat master --seat expert --paddle 200,50 --goal 2 --rules {path}");
        sim::check::all(&Games::new(PongPlugin), &format!("pong {setup}"), Ticks(3000));
        assert_eq!(Table::new(&setup, 1).finish().end, End::Finished);
    }
}
