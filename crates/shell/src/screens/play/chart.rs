//! The result's chart of each seat's figure over time.

use bevy::prelude::*;
use stage::theme::{DIM, LINE, PANEL, number_text};
use stage::{Align, Canvas, Drawing, Label};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_charts.in_set(Drawing::Views));
}

const SIZE: Vec2 = Vec2::new(380.0, 130.0);
const MOST_POINTS: usize = 120;

#[derive(Component)]
#[require(Canvas)]
pub(super) struct Chart {
    pub title: String,
    /// After each second, each seat's figure, and then the final ones. It is never empty.
    pub figures: Vec<Vec<u64>>,
    pub colours: [Color; 2],
}

fn draw_charts(charts: Query<(&Chart, &mut Canvas)>) {
    for (chart, mut canvas) in charts {
        let Chart {
            title,
            figures,
            colours,
        } = chart;
        canvas.size = SIZE;
        let whole = Rect::from_center_size(Vec2::ZERO, SIZE);
        let plot = Rect::from_corners(
            whole.min + Vec2::new(12.0, 12.0),
            whole.max - Vec2::new(12.0, 30.0),
        );
        canvas.rect(whole, 8.0, PANEL);
        canvas.line(plot.min, plot.min.with_x(plot.max.x), 1.0, LINE);

        let highest = figures.iter().flatten().copied().max().unwrap_or(0);
        let seconds = figures.len();
        let caption = format!("{title}, up to {}", number_text(highest));
        canvas.label(
            Label::text(caption, Vec2::new(plot.min.x, whole.max.y - 15.0), 15.0)
                .colour(DIM)
                .align(Align::Left),
        );
        for (seat, &colour) in colours.iter().enumerate() {
            let point = |second: usize| {
                let figure = *figures[second].get(seat)? as f32 / highest.max(1) as f32;
                Some(
                    plot.min
                        + plot.size() * Vec2::new((second + 1) as f32 / seconds as f32, figure),
                )
            };
            let shown = (0..seconds)
                .step_by(seconds.div_ceil(MOST_POINTS))
                .chain([seconds - 1]);
            canvas.path(shown.filter_map(point), 2.5 - seat as f32, colour);
        }
    }
}
