//! What a rating is really worth. The scale is fixed, because it is stored: the rungs stand 400
//! points apart, however far that is in strength.

use serde::Deserialize;

/// Some ratings, each with its measured strength in Elo, where 400 is ten to one. Between two of
/// them, and beyond the ends, it runs straight.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<[f64; 2]>")]
pub struct Curve(Vec<[f64; 2]>);

impl Default for Curve {
    /// For a game that has not been measured, a rating is taken for Elo.
    fn default() -> Self {
        Self(vec![[0.0, 0.0], [1.0, 1.0]])
    }
}

impl TryFrom<Vec<[f64; 2]>> for Curve {
    type Error = &'static str;

    fn try_from(points: Vec<[f64; 2]>) -> Result<Self, Self::Error> {
        let rises = points.is_sorted_by(|low, high| low[0] < high[0] && low[1] < high[1]);
        (rises && points.len() > 1)
            .then_some(Self(points))
            .ok_or("a curve takes two or more points, and both of their numbers rise")
    }
}

impl Curve {
    /// The chance, from 0 to 1, that a seat of one rating beats a seat of another.
    pub fn chance(&self, rating: f64, against: f64) -> f64 {
        let lead = self.elo(rating) - self.elo(against);
        1.0 / (1.0 + libm::pow(10.0, -lead / 400.0))
    }

    pub(crate) fn elo(&self, rating: f64) -> f64 {
        self.across(0, 1, rating)
    }

    pub(crate) fn rating(&self, elo: f64) -> f64 {
        self.across(1, 0, elo)
    }

    /// Reads one column of the points for a value of the other.
    fn across(&self, from: usize, to: usize, value: f64) -> f64 {
        let above = self.0.partition_point(|point| point[from] < value);
        let above = above.clamp(1, self.0.len() - 1);
        let (low, high) = (self.0[above - 1], self.0[above]);
        low[to] + (high[to] - low[to]) * (value - low[from]) / (high[from] - low[from])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_gap_is_worth_more_where_the_curve_is_steep() {
        let curve = Curve::try_from(vec![[1000.0, 0.0], [1100.0, 400.0], [1500.0, 800.0]]).unwrap();
        let near = |one: f64, other: f64| (one - other).abs() < 1e-9;
        assert!(near(curve.chance(1100.0, 1000.0), 10.0 / 11.0));
        assert!(near(curve.chance(1100.0, 1500.0), 1.0 / 11.0));
        assert!(near(curve.chance(900.0, 1000.0), 1.0 / 11.0));
        for rating in [700.0, 1000.0, 1050.0, 1499.0, 2000.0] {
            assert!(near(curve.rating(curve.elo(rating)), rating));
        }
    }

    #[test]
    fn a_curve_that_dips_is_refused() {
        assert!(Curve::try_from(vec![[1000.0, 0.0], [1100.0, -1.0]]).is_err());
        assert!(Curve::try_from(vec![[1000.0, 0.0]]).is_err());
    }
}
