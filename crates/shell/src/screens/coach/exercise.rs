//! The screen of an exercise: it is asked, played and marked.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Clock, Drill, Exercise, Grading, Marked, Outcome};
use stage::theme::{BAD, DIM, GOOD, TEXT};
use stage::{Audible, FitTo, Notice, View};

use super::assignment::{Assignment, Task, start_drill, start_due};
use crate::flow::{Screen, Step, go};
use crate::input::{Controls, Fingers, Hotkey, IsMenu, Layout, Signal};
use crate::screens::seat_tips::seat_tips;
use crate::widgets::{
    Accent, BackTo, Leads, Menu, TARGET, Tips, Trail, button, button_bar, layer, page, rest, text,
};

pub(super) fn plugin(app: &mut App) {
    let playing = (read_hotkeys, wait_for_key)
        .chain()
        .run_if(not(any_with_component::<IsMenu>));
    app.add_systems(OnEnter(Screen::Exercise), open)
        .add_systems(
            Update,
            (playing, judge_again, tell_mark, offer_more)
                .chain()
                .run_if(in_state(Screen::Exercise))
                .in_set(Step::Screens),
        );
}

/// Long enough to see what came of it, and to let go of the keys.
const LINGER_SECONDS: f32 = 0.8;

/// On the match.
#[derive(Component)]
struct Sitting {
    has_answer: bool,
    /// From its mark to the buttons.
    linger: Timer,
}

/// On a match that starts with the next press.
#[derive(Component)]
struct Waiting;

/// The line that asks, and then says how it went.
#[derive(Component)]
struct Words;

#[derive(Component)]
struct Buttons;

fn open(world: &mut World) {
    let assignment = world.resource::<Assignment>().clone();
    let Some(Exercise {
        match_id,
        asks,
        answer,
    }) = assignment.set(world)
    else {
        world.write_message(Notice("That exercise could not be set.".into()));
        return go(world, assignment.back);
    };
    let (has_answer, linger) = (
        !answer.is_empty(),
        Timer::from_seconds(LINGER_SECONDS, TimerMode::Once),
    );
    let mut entity = world.entity_mut(match_id);
    entity.insert(Sitting { has_answer, linger });
    if assignment.is_timed() && !assignment.is_shown {
        entity
            .insert(Waiting)
            .entry::<Clock>()
            .and_modify(|mut clock| clock.paused = true);
    }

    let title = match assignment.task {
        Task::Drill { drill, level, .. } => {
            format!("{} · level {} of {}", drill.title, level + 1, Drill::LEVELS)
        }
        Task::Again(_) => "Try again".into(),
    };
    let asks = if assignment.is_shown {
        "Watch one way to do it.".into()
    } else {
        asks
    };
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(vw(2), px(4)),
        ..layer()
    };
    let line = Node {
        min_height: px(44),
        max_width: px(900),
        flex_shrink: 0.0,
        ..default()
    };
    let head = children![
        text(title, 15.0, DIM),
        (
            Words,
            text(asks, 17.0, TEXT),
            TextLayout::justify(Justify::Center),
            line
        ),
    ];
    let page = world
        .spawn((
            page(Screen::Exercise),
            node,
            Accent(assignment.game.accent),
            head,
        ))
        .id();
    let field = world.spawn((rest(), ChildOf(page))).id();
    world.spawn((
        Buttons,
        Node {
            min_height: px(TARGET),
            ..button_bar()
        },
        ChildOf(page),
    ));
    world.spawn((
        View {
            game: match_id,
            mind: false,
        },
        FitTo(field),
        Audible,
    ));
}

/// The same exercise once more. To be shown its answer is to fail it.
fn repeat(is_shown: bool) -> impl Command {
    move |world: &mut World| {
        if is_shown {
            Assignment::count(world, false);
        }
        Assignment {
            is_shown,
            ..world.resource::<Assignment>().clone()
        }
        .open(world);
    }
}

fn read_hotkeys(
    (assignment, sitting): (Res<Assignment>, Single<&Sitting>),
    (hotkeys, controls): (Res<ButtonInput<Hotkey>>, Controls),
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    seat_tips(&assignment.game, Layout::Alone, &controls, &mut tips);
    tips.button(controls.hotkey(Hotkey::Retry), "Start again");
    tips.button(
        controls.hotkey(Hotkey::Hint).filter(|_| sitting.has_answer),
        "Show me",
    );
    tips.button(controls.hotkey(Hotkey::Pause), "Back");
    if hotkeys.just_pressed(Hotkey::Pause) {
        commands.set_state(assignment.back);
    } else if hotkeys.just_pressed(Hotkey::Retry) {
        commands.queue(repeat(false));
    } else if hotkeys.just_pressed(Hotkey::Hint) && sitting.has_answer {
        commands.queue(repeat(true));
    }
}

/// The press that opened the exercise is not taken for the first.
fn wait_for_key(
    waiting: Single<(Entity, &mut Clock, Ref<Waiting>)>,
    (mut signals, fingers): (MessageReader<Signal>, Res<Fingers>),
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    let (match_id, mut clock, waiting) = waiting.into_inner();
    let is_pressed = signals.read().filter(|it| it.is_press()).count() > 0 || !fingers.0.is_empty();
    tips.remark("It starts with your first press.");
    if is_pressed && !waiting.is_added() {
        clock.paused = false;
        commands.entity(match_id).remove::<Waiting>();
    }
}

/// A drill is marked by its game, and a second try by the verdict on it.
fn judge_again(
    assignment: Res<Assignment>,
    sitting: Single<
        (Entity, Option<&mut Grading>, Option<&Outcome>),
        (With<Sitting>, Without<Marked>),
    >,
    mut commands: Commands,
) {
    let (match_id, grading, end) = sitting.into_inner();
    let mut marked = end.map(|_| Marked::failed("The match ends here."));
    if let (Task::Again(again), Some(mut grading)) = (&assignment.task, grading) {
        let first = &again.1;
        let mark = |made: sim::Move| {
            let (is_settled, verdict) = (made.at >= first.settled_at, made.verdict());
            match coach::is_as_good(verdict.loss, first.loss) || assignment.is_shown {
                false => Some(Marked::failed(verdict.says)),
                true if assignment.is_shown => {
                    is_settled.then(|| Marked::passed(format!("In the match: {}", first.says)))
                }
                true => is_settled.then(|| {
                    Marked::passed(format!("That is better. In the match: {}", first.says))
                }),
            }
        };
        let has_won = end.is_some_and(|it| it.winner == Some(first.seat));
        let judged = grading
            .drain(..)
            .filter(|it| it.seat == first.seat)
            .find_map(mark);
        marked = has_won
            .then(|| Marked::passed("That wins it."))
            .or(judged)
            .or(marked);
    }
    if let Some(marked) = marked {
        commands.entity(match_id).insert(marked);
    }
}

fn tell_mark(
    marked: Single<&Marked, (With<Sitting>, Added<Marked>)>,
    words: Single<(&mut Text, &mut TextColor), With<Words>>,
    assignment: Res<Assignment>,
    mut commands: Commands,
) {
    let (has_passed, (mut words, mut colour)) = (marked.has_passed, words.into_inner());
    if !assignment.is_shown || matches!(assignment.task, Task::Again(_)) {
        (*words, _, *colour) = text(&marked.says, 17.0, if has_passed { GOOD } else { BAD });
    }
    commands.queue(move |world: &mut World| Assignment::count(world, has_passed));
}

fn offer_more(
    (time, assignment): (Res<Time>, Res<Assignment>),
    sitting: Single<(&mut Sitting, &mut Clock, &Marked)>,
    bar: Single<(Entity, &ChildOf), With<Buttons>>,
    mut trail: ResMut<Trail>,
    mut commands: Commands,
) {
    let ((mut sitting, mut clock, marked), (bar, page)) = (sitting.into_inner(), *bar);
    if !sitting.linger.tick(time.delta()).just_finished() {
        return;
    }
    clock.paused = true;
    trail.back_to_top();
    commands
        .entity(page.parent())
        .insert((Menu, BackTo(assignment.back)));
    let again = |label: &str, is_shown| {
        (
            button(label),
            observe(move |_: On<Activate>, mut commands: Commands| {
                commands.queue(repeat(is_shown))
            }),
        )
    };
    let has_next =
        assignment.back == Screen::Coach || matches!(assignment.task, Task::Drill { .. });
    let mut buttons = vec![commands.spawn(again("Try again", false)).id()];
    buttons.extend(
        sitting
            .has_answer
            .then(|| commands.spawn(again("Show me", true)).id()),
    );
    buttons.extend(has_next.then(|| commands.spawn((button("Next"), observe(next))).id()));
    // The way on comes first, once it has been earned.
    let back = commands
        .spawn((button("Back"), Leads(assignment.back)))
        .id();
    buttons.push(back);
    if marked.has_passed && !assignment.is_shown {
        let on = buttons.remove(buttons.len() - 1 - usize::from(has_next));
        buttons.insert(0, on);
    }
    commands.entity(bar).add_children(&buttons);
}

fn next(_: On<Activate>, assignment: Res<Assignment>, mut commands: Commands) {
    let game = assignment.game.clone();
    match assignment.task {
        Task::Drill { drill, .. } => commands.queue(start_drill(game, drill, assignment.back)),
        Task::Again(_) => commands.queue(start_due(game)),
    }
}
