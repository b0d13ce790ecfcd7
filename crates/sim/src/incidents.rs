//! What happens in a tick: the rules log it, may read it back, and then it is told to everyone else.

use std::any::TypeId;
use std::hash::{BuildHasher, Hash};

use bevy::prelude::*;
use fnv::FnvBuildHasher;

use crate::matches::Elapsed;
use crate::members::{InMatch, Number};
use crate::prediction::Predicted;
use crate::seat::Seat;
use crate::ticks::Ticks;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Highlight>();
}

/// Something that happens in a game. See [`GameBuilder::incidents`](crate::GameBuilder::incidents).
pub trait Incident: Copy + Send + Sync + 'static {
    /// The component beside each [`Log`] that says where it is: a [`Seat`], a game's own court, or
    /// [`WholeMatch`](crate::WholeMatch).
    type Place: Component + Copy;

    /// The seat and the words of the [`Highlight`] that it is, if it is one.
    fn highlight(&self, _place: Self::Place) -> Option<(Seat, &'static str)> {
        None
    }

    /// What tells it from others in its log when a correction has changed its details.
    fn kind(&self) -> impl Hash {
        std::mem::discriminant(self)
    }
}

/// On a match or a member: what has happened there in this tick, in order. It is empty between
/// ticks, and so is never saved: have a saved component `#[require]` it.
#[derive(Component, Deref, DerefMut)]
pub struct Log<I: Incident>(Vec<I>);

impl<I: Incident> Default for Log<I> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// An incident, for views and sounds. Its match and tick tell one that is played again after a
/// rewind from a new one.
#[derive(Message, Clone, Copy)]
#[non_exhaustive]
pub struct Happened<I: Incident> {
    /// The match.
    pub match_id: Entity,
    /// The match's [`Elapsed`] as it happened.
    pub tick: Ticks,
    /// Whose log it was in.
    pub place: I::Place,
    /// What happened.
    pub incident: I,
}

/// A moment worth finding again: a point, a lost life, a cleared level or an attack.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Highlight {
    /// The match: a `match_id`, under the name that it was released with.
    pub game: Entity,
    /// Whose moment it was.
    pub seat: Seat,
    /// What happened, in a word or two.
    pub what: &'static str,
}

pub(crate) fn announce<I: Incident>(
    mut logs: Query<(Entity, &mut Log<I>, &I::Place, Option<(&InMatch, &Number)>)>,
    mut matches: Query<(&Elapsed, Option<&mut Predicted>)>,
    mut happened: MessageWriter<Happened<I>>,
    mut highlights: MessageWriter<Highlight>,
) {
    logs.iter_mut()
        .for_each(|(entity, mut log, &place, owner)| {
            if log.is_empty() {
                return;
            }
            let match_id = owner.map_or(entity, |(owner, _)| owner.0);
            let (tick, mut predicted) =
                (matches.get_mut(match_id)).map_or((Ticks(0), None), |(now, it)| (now.0, it));
            for incident in log.drain(..) {
                if let Some(predicted) = &mut predicted {
                    let key = (
                        TypeId::of::<I>(),
                        owner.map(|(_, number)| number),
                        incident.kind(),
                    );
                    if !predicted.is_news(tick, FnvBuildHasher::default().hash_one(key)) {
                        continue;
                    }
                }
                happened.write(Happened {
                    match_id,
                    tick,
                    place,
                    incident,
                });
                if let Some((seat, what)) = incident.highlight(place) {
                    highlights.write(Highlight {
                        game: match_id,
                        seat,
                        what,
                    });
                }
            }
        });
}
