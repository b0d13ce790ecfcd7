//! The facts of a plan, on drawn shots and against what bots go on to do.

use std::collections::HashSet;

use bevy::prelude::*;
use physics::{Ball, Facing, Paddle, Position, Velocity};
use serde_json::json;
use sim::{Games, Headless, MembersWith, Player, PlayerKind, RulesFile, Ticks};
use stage::{Thought, Voice};

use super::facts::{Fact, Seen, Way, Zone, facts};
use crate::PongPlugin;
use crate::bots::Plan;
use crate::rules::{Gift, HALF_FIELD, Owner, PickUp, PickUps, Pong, Rally, Tuning};

/// What the left paddle says first of a plan with these fields. Both paddles are in the middle.
fn said(fields: serde_json::Value, pick_ups: &[PickUp], is_hint: bool) -> String {
    let mut plan = json!(Plan::default());
    (plan["stance"], plan["landing"]) = (json!("attacking"), json!([0, 1]));
    plan["path"] = json!([[0, 0], [-380, 0]]);
    for (name, value) in fields.as_object().unwrap() {
        plan[name] = value.clone();
    }
    let tuning = Tuning::read(None, "versus").unwrap();
    let paddles = [Facing::Right, Facing::Left].map(|facing| tuning.paddle(facing));
    let seen = Seen {
        paddle: &paddles[0],
        height: 0.0,
        rival: Some((&paddles[1], 0.0)),
        pick_ups,
        ball_radius: 8.0,
        is_serving: false,
    };
    let (name, kind) = ("pip".into(), PlayerKind::Bot);
    let rival = Some(&Player { name, kind });
    let first = facts(&serde_json::from_value(plan).unwrap(), &seen).next();
    first.unwrap().words(&Voice { is_hint, rival })
}

fn shot(stroke: f32, corners: &[[i32; 2]]) -> serde_json::Value {
    let path = [&[[-380, 0]], corners].concat();
    json!({"shot": {"offset": 0, "stroke": stroke, "path": path}})
}

#[test]
fn a_plan_is_told_by_what_stands_out_in_it() {
    let bounce = json!([[0, 0], [-200, 262], [-380, 20]]);
    for (plan, words) in [
        (
            shot(0.0, &[[380, 255]]),
            "Going for the top corner, far from Pip",
        ),
        (shot(0.0, &[[380, -120]]), "Aiming for the lower half"),
        (shot(0.0, &[[380, 10]]), "Aiming straight at Pip"),
        (
            shot(500.0, &[[0, 30], [380, 120]]),
            "Curving it into the upper half, with spin",
        ),
        (
            shot(0.0, &[[0, -262], [380, 5]]),
            "Banking it off the bottom wall into the middle",
        ),
        (
            shot(0.0, &[[-200, 262], [200, -262], [380, 0]]),
            "Zigzagging it off both walls into the middle",
        ),
        (
            json!({"landing": [-150, 1]}),
            "Expecting the ball lower than it will come",
        ),
        (json!({"goal": 200}), "Racing up to reach the ball"),
        (
            json!({"path": bounce}),
            "Reading the bounce off the top wall",
        ),
        (
            json!({"landing": null}),
            "Chasing the ball, without looking ahead",
        ),
        (
            json!({"stance": "covering", "goal": -90}),
            "Waiting low for a reply from Pip",
        ),
    ] {
        assert_eq!(said(plan, &[], false), words);
    }
}

#[test]
fn a_pick_up_is_named_only_if_the_shot_goes_through_it() {
    let (at, gift) = (Vec2::new(30.0, 60.0), Gift::Shield);
    let through = |corner| {
        said(
            shot(0.0, &[corner, [380, 120]]),
            &[PickUp { at, gift }],
            true,
        )
    };
    assert_eq!(through([0, 60]), "Aim through the shield pick-up");
    assert_eq!(through([0, 20]), "Aim for the upper half");
}

fn facts_of(app: &Headless, match_id: Entity, index: usize) -> Vec<Fact> {
    let world = app.world();
    let [own, rival] = [index, 1 - index].map(|it| world.entity(app.seat(match_id, it).unwrap()));
    let seen = Seen {
        paddle: own.get().unwrap(),
        height: own.get::<Position>().unwrap().y,
        rival: Some((rival.get().unwrap(), rival.get::<Position>().unwrap().y)),
        pick_ups: world.get::<PickUps>(match_id).map_or(&[], |it| &it.lying),
        ball_radius: world.get::<Pong>(match_id).unwrap().tuning.ball_radius,
        is_serving: world.get::<Rally>(match_id).unwrap().serve.is_some(),
    };
    facts(own.get().unwrap(), &seen).collect()
}

/// One return: what was said just before it, the walls that it met, and where it arrived.
struct Return {
    said: Vec<Fact>,
    walls: Vec<Way>,
    arrival: f32,
}

/// The left seat's returns in a minute of play.
fn returns(setup: &str, seed: u64) -> Vec<Return> {
    let mut app = Games::new(PongPlugin).headless();
    let match_id = app.start(setup, seed).unwrap();
    let (mut all, mut flying, mut said, mut before) = (Vec::new(), None, Vec::new(), Vec2::ZERO);
    for _ in 0..7200 {
        app.run(Ticks(1));
        let world = app.world();
        let ball = world.entity(MembersWith::<Ball>::of(world, match_id)[0]);
        let (at, velocity) = (
            ball.get::<Position>().unwrap().0,
            ball.get::<Velocity>().unwrap().0,
        );
        let rival = world.entity(app.seat(match_id, 1).unwrap());
        let lane = rival
            .get::<Paddle>()
            .unwrap()
            .face(rival.get::<Position>().unwrap().0)
            .x;
        let is_returned = before.x < 0.0 && velocity.x > 0.0 && at.x < -300.0;
        if is_returned && ball.get::<Owner>().unwrap().0.is_some() {
            flying = Some((std::mem::take(&mut said), Vec::new()));
        } else if let Some((said, walls)) = flying.take_if(|_| velocity.x < 0.0 || at.x > lane) {
            all.push(Return {
                said,
                walls,
                arrival: at.y,
            });
        } else if let Some((_, walls)) = &mut flying {
            let has_bounced = before.y * velocity.y < 0.0 && at.y.abs() > HALF_FIELD.y - 30.0;
            walls.extend(has_bounced.then_some(if at.y > 0.0 { Way::Up } else { Way::Down }));
        } else {
            said = facts_of(&app, match_id, 0);
        }
        before = velocity;
    }
    all
}

#[test]
fn a_strong_bots_shots_go_where_it_said() {
    let all = (1..=3).flat_map(|seed| returns("pong --seat master --seat expert", seed));
    let (mut claims, mut kept) = (0, 0);
    for Return {
        said,
        walls,
        arrival,
    } in all
    {
        for fact in said {
            let is_near = |zone| {
                [-40.0, 0.0, 40.0]
                    .iter()
                    .any(|by| Zone::of(arrival + by) == zone)
            };
            let is_kept = match fact {
                Fact::Aims(zone) => is_near(zone),
                Fact::Banks(wall, _) => walls.first() == Some(&wall),
                Fact::Zigzags(_) => walls.len() >= 2,
                _ => continue,
            };
            (claims, kept) = (claims + 1, kept + u32::from(is_kept));
        }
    }
    assert!(
        claims > 60 && kept * 100 >= claims * 80,
        "{kept} of {claims}"
    );
}

#[test]
fn a_match_has_many_sentences_and_all_are_short() {
    let mut app = Games::new(PongPlugin).headless();
    let match_id = (app.start("pong --mode power --seat master --seat casual", 1)).unwrap();
    let mut sentences = HashSet::new();
    for _ in 0..600 {
        app.run(Ticks(12));
        let first = [0, 1].map(|seat| facts_of(&app, match_id, seat)[0]);
        sentences.extend(first.map(|fact| fact.words(&default())));
    }
    assert!(sentences.len() >= 20, "{sentences:?}");
    assert!(sentences.iter().all(|it| it.len() <= 60), "{sentences:?}");
}
