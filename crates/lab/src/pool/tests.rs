//! The pool against matches that are played one by one.

use std::ops::ControlFlow;

use sim::{End, Report, Ticks};

use super::{MatchList, Pool};
use crate::testing::games;

const SETUP: &str = "darts --seat wide --seat wide";

/// The first `wanted` reports of a run of `rounds` matches from seed 5.
fn play(jobs: usize, limit: Ticks, rounds: u64, wanted: usize) -> Vec<Report> {
    let list = MatchList {
        launches: &[games().headless().launch(SETUP).unwrap()],
        first_seed: 5,
        rounds,
    };
    let mut reports = Vec::new();
    let take = |_, report| {
        reports.push(report);
        Ok(match reports.len() == wanted {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    };
    Pool::new(games(), jobs, limit).play(list, take).unwrap();
    reports
}

#[test]
fn any_number_of_jobs_gives_the_matches_as_played_alone_in_seed_order() {
    let (mut app, limit) = (games().headless(), Ticks(300));
    let mut alone = |seed| {
        let match_id = app.start(SETUP, seed).unwrap();
        let report = app.finish(match_id, limit).unwrap();
        app.world_mut().despawn(match_id);
        report
    };
    let expected: Vec<_> = (5..605).map(&mut alone).collect();
    for end in [End::Finished, End::Limit] {
        assert!(expected.iter().any(|report| report.end == end));
    }
    for jobs in [1, 2, 7] {
        assert_eq!(play(jobs, limit, 600, usize::MAX), expected);
    }
}

#[test]
fn a_vast_run_stops_when_it_is_told_to() {
    let reports = play(3, Ticks(1000), 1_000_000_000, 10);
    assert!(reports.iter().map(|report| report.seed).eq(5..15));
}
