//! The end of a match stays on show for a moment. A show then plays its best highlight again, slowly.

use bevy::prelude::*;
use sim::{Clock, Elapsed, Outcome, Ticks};
use stage::{Audible, FitTo, View};
use tape::{Recording, ReplayRunner, SeekableReplay};

use crate::flow::{Moment, Step, go};
use crate::input::Signal;
use crate::screens::story::{AFTERMATH, caption};
use crate::stored::is_untouched;
use crate::table::{Show, Table};
use crate::widgets::ChanceBar;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (linger, follow_encore).in_set(Step::Screens))
        .add_systems(OnExit(Moment::Ending), show_the_end);
}

/// Long enough for a player to let go of the keys.
const LINGER_SECONDS: f32 = 1.2;
const SPEED: f32 = 0.4;
const LONGEST_RUN_UP: Ticks = Ticks(5 * sim::TICKS_PER_SECOND / 2);

/// On the match that plays a highlight again: when it stops.
#[derive(Component)]
struct Encore(Ticks);

fn linger(
    time: Res<Time>,
    moment: Res<State<Moment>>,
    mut waited: Local<f32>,
    mut commands: Commands,
) {
    let before = std::mem::take(&mut *waited);
    if *moment == Moment::Ending {
        *waited = before + time.delta_secs();
    }
    if before < LINGER_SECONDS && *waited >= LINGER_SECONDS {
        commands
            .queue(|world: &mut World| begin(world).unwrap_or_else(|| go(world, Moment::Result)));
    }
}

fn begin(world: &mut World) -> Option<()> {
    let ended = world.get_resource::<Table>()?.match_id;
    world.get::<Show>(ended)?;
    let recording = world
        .get::<Recording>(ended)
        .filter(|it| is_untouched(&it.notes))?;
    let moments = coach::highlights(recording).into_iter();
    let best = moments.max_by(|one, other| one.weight.total_cmp(&other.weight))?;
    let words = format!("Replay · {}", caption(recording, &best));
    let seekable = SeekableReplay::of(world, ended)?;

    let encore = (Encore(best.at + AFTERMATH), DespawnOnExit(Moment::Ending));
    let game = world.spawn(encore).id();
    ReplayRunner::seek(
        world,
        &seekable,
        best.from.max(best.at - LONGEST_RUN_UP),
        game,
    );
    world.get_mut::<Clock>(game)?.speed = SPEED;
    let mut views = world.query_filtered::<(&FitTo, &mut Visibility), With<View>>();
    let (&field, mut visibility) = views.iter_mut(world).next()?;
    *visibility = Visibility::Hidden;
    world.spawn((View { game, mind: false }, field, Audible));
    world
        .query::<&mut ChanceBar>()
        .iter_mut(world)
        .next()?
        .caption = words;
    Some(())
}

/// Any press cuts it short.
fn follow_encore(
    encores: Query<(&Encore, &Elapsed, Has<Outcome>)>,
    mut signals: MessageReader<Signal>,
    mut next: ResMut<NextState<Moment>>,
) {
    let is_cut = signals.read().filter(|it| it.is_press()).count() > 0;
    let is_done =
        |(encore, now, is_over): (&Encore, &Elapsed, bool)| is_cut || is_over || now.0 >= encore.0;
    if encores.iter().any(is_done) && matches!(*next, NextState::Unchanged) {
        next.set(Moment::Result);
    }
}

fn show_the_end(views: Query<&mut Visibility, With<View>>, bars: Query<&mut ChanceBar>) {
    views
        .into_iter()
        .for_each(|mut it| *it = Visibility::Inherited);
    bars.into_iter().for_each(|mut it| it.caption.clear());
}
