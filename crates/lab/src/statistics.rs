//! Means and 95% intervals.

/// Standard deviations either side of a 95% interval.
pub(crate) const Z_95: f64 = 1.96;

pub(crate) fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

/// Half the width of the mean's 95% interval.
pub(crate) fn margin(samples: &[f64]) -> f64 {
    let (mean, count) = (mean(samples), samples.len() as f64);
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    Z_95 * (squares / (count - 1.0) / count).sqrt()
}

/// Wilson's interval for a chance of winning, which holds even at none or all of the matches.
pub(crate) fn wilson(wins: f64, matches: f64) -> [f64; 2] {
    const Z: f64 = Z_95;
    let middle = wins + Z * Z / 2.0;
    let reach = Z * (wins * (matches - wins) / matches + Z * Z / 4.0).sqrt();
    [middle - reach, middle + reach].map(|end| (end / (matches + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_those_of_the_textbooks() {
        let percent =
            |wins, matches| wilson(wins, matches).map(|end| (end * 1000.0).round() / 10.0);
        assert_eq!(percent(81.0, 263.0), [25.5, 36.6]);
        assert_eq!(percent(0.0, 20.0), [0.0, 16.1]);
    }
}
