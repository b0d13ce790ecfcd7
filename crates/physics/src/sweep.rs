//! When a ball on a straight path first touches a shape.
//!
//! A ball hits only what it is moving into. One that overlaps a shape and is leaving it is let go,
//! so nothing bounces twice or slides along a surface.

use bevy::prelude::*;

/// The length of one tick.
pub const TICK_SECONDS: f32 = 1.0 / sim::TICKS_PER_SECOND as f32;

/// One straight stretch of a ball's path.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// The ball's centre at the start.
    pub from: Vec2,
    /// Units a second.
    pub velocity: Vec2,
    /// The ball's radius.
    pub radius: f32,
    /// How long the stretch lasts.
    pub seconds: f32,
    /// Seconds of the flight that came before it, which tell where a moving obstacle has got to.
    pub elapsed: f32,
}

/// A touch on a [`Sweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<T = ()> {
    /// From the start of the sweep.
    pub seconds: f32,
    /// The unit vector from the obstacle to the ball.
    pub normal: Vec2,
    /// What was touched.
    pub obstacle: T,
}

impl<T> Hit<T> {
    /// The same hit, on the game's own name for the obstacle.
    #[inline]
    pub fn on<U>(self, obstacle: U) -> Hit<U> {
        Hit {
            seconds: self.seconds,
            normal: self.normal,
            obstacle,
        }
    }

    /// The earlier of two hits; `first` if they come together.
    #[inline]
    pub fn earlier(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (&first, &second) {
            (Some(a), Some(b)) if b.seconds < a.seconds => second,
            (None, _) => second,
            _ => first,
        }
    }
}

impl Sweep {
    /// The whole of one tick, in a straight line.
    #[inline]
    pub fn of_tick(from: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self {
            from,
            velocity,
            radius,
            seconds: TICK_SECONDS,
            elapsed: 0.0,
        }
    }

    /// The ball's centre, `seconds` into the sweep.
    #[inline]
    pub fn at(&self, seconds: f32) -> Vec2 {
        self.from + self.velocity * seconds
    }

    /// The sweep as seen by an obstacle that has moved at `velocity` since the flight began.
    /// Test it against the place where the obstacle was then.
    #[inline]
    pub fn relative_to(&self, velocity: Vec2) -> Self {
        Self {
            from: self.from - velocity * self.elapsed,
            velocity: self.velocity - velocity,
            ..*self
        }
    }

    /// Against an endless wall through `point`, solid on the side that `normal` points away from.
    #[inline]
    pub fn wall(&self, point: Vec2, normal: Vec2) -> Option<Hit> {
        let closing = -self.velocity.dot(normal);
        let gap = (self.from - point).dot(normal) - self.radius;
        (closing > 0.0 && gap <= closing * self.seconds).then(|| Hit {
            seconds: (gap / closing).min(self.seconds).max(0.0),
            normal,
            obstacle: (),
        })
    }

    /// Against a disc.
    #[inline]
    pub fn disc(&self, centre: Vec2, radius: f32) -> Option<Hit> {
        let offset = self.from - centre;
        let closing = -offset.dot(self.velocity);
        if closing <= 0.0 {
            return None;
        }
        // Working from the nearest point of the path keeps precision when the disc is far away.
        let speed_squared = self.velocity.length_squared();
        let nearest = closing / speed_squared;
        let reach = radius + self.radius;
        let depth = reach * reach - (offset + self.velocity * nearest).length_squared();
        if depth <= 0.0 {
            return None;
        }
        let seconds = (nearest - (depth / speed_squared).sqrt()).max(0.0);
        let normal = (offset + self.velocity * seconds).normalize_or_zero();
        (seconds <= self.seconds && normal.dot(self.velocity) < 0.0).then_some(Hit {
            seconds,
            normal,
            obstacle: (),
        })
    }

    /// Against a rectangle, corners included.
    pub fn rect(&self, rect: Rect) -> Option<Hit> {
        let (enter, _) = self.span_within(rect.inflate(self.radius))?;
        let point = self.at(enter);
        let nearest = point.clamp(rect.min, rect.max);
        let outside = point.cmpne(nearest);
        if outside.all() {
            return self.disc(nearest, 0.0);
        }
        // Beside a face, or inside: the way out is through the nearest face.
        let offset = point - rect.center();
        let clearance = offset.abs() - rect.half_size();
        let normal = if clearance.x > clearance.y {
            Vec2::new(offset.x.signum(), 0.0)
        } else {
            Vec2::new(0.0, offset.y.signum())
        };
        (normal.dot(self.velocity) < 0.0).then_some(Hit {
            seconds: enter,
            normal,
            obstacle: (),
        })
    }

    /// The first and last moments at which the ball's centre is in `area`.
    #[inline]
    pub(crate) fn span_within(&self, area: Rect) -> Option<(f32, f32)> {
        let (mut enter, mut leave) = (0.0, self.seconds);
        for axis in 0..2 {
            let (from, speed) = (self.from[axis], self.velocity[axis]);
            let (low, high) = (area.min[axis] - from, area.max[axis] - from);
            if speed != 0.0 {
                let (a, b) = (low / speed, high / speed);
                enter = a.min(b).max(enter);
                leave = a.max(b).min(leave);
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }
}
