//! Every way for the program to end keeps what would be lost: the window's button, a signal, or a
//! tab that is closed or hidden.

use std::io::{self, Write};

use bevy::prelude::*;
use bevy::window::{AppLifecycle, WindowCloseRequested};
use stage::OwnScreen;

use crate::flow::{Quit, Step};
use crate::stored::settle;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        close
            .run_if(on_message::<WindowCloseRequested>)
            .in_set(Step::Screens),
    )
    .add_systems(
        Last,
        (
            (|world: &mut World| _ = settle(world)).run_if(is_suspended),
            say_what_is_lost.run_if(on_message::<AppExit>),
        ),
    );
    // Only a program with a window of its own takes the process's signals.
    #[cfg(unix)]
    if app.is_plugin_added::<bevy::winit::WinitPlugin>() {
        end_on_signals(app);
    }
}

fn close(screens: Query<&OwnScreen>, mut commands: Commands) {
    if !screens.iter().any(|screen| screen.unsaved) {
        commands.trigger(Quit);
    }
}

fn is_suspended(mut changes: MessageReader<AppLifecycle>) -> bool {
    changes
        .read()
        .filter(|&&now| now == AppLifecycle::Suspended)
        .count()
        > 0
}

fn say_what_is_lost(world: &mut World) {
    for (what, why) in settle(world) {
        let line = sim::printable(&format!("arcade: not saved: {what} ({why})"));
        writeln!(io::stderr(), "{line}").ok();
        world.write_message(AppExit::error());
    }
}

/// Bevy sees to Ctrl-C. A signal that is ignored, as under `nohup`, stays so.
#[cfg(unix)]
fn end_on_signals(app: &mut App) {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        if !outside::is_signal_ignored(signal) {
            signal_hook::flag::register(signal, has_come.clone()).ok();
        }
    }
    app.add_systems(First, move |mut exit: MessageWriter<AppExit>| {
        exit.write_batch(has_come.load(Ordering::Relaxed).then_some(AppExit::Success));
    });
}
