//! Outside bots in the window.

use super::harness::TestWindow;

#[test]
fn a_tetris_guest_plays_on_through_the_rounds_under_its_file_names() {
    let seat = "--seat 'exec:python3 examples/tetris_bot.py'";
    let mut app = TestWindow::playing(&format!("tetris {seat} --seat expert --rounds 2"));
    let mut players = app.world_mut().query::<&sim::Player>();
    let titles: Vec<_> = players.iter(app.world()).map(|it| it.title()).collect();
    assert!(
        titles.contains(&"python3 tetris_bot.py".into()),
        "{titles:?}"
    );
    app.wait_for("Rematch");
    let report = app.report();
    assert_eq!(report.end, sim::End::Finished);
    assert_eq!(report.seats[1].stats["rounds"], 2);
}
