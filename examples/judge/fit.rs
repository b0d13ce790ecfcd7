//! Fits one mode of a judge: what ratings say of a round, and then the weights of its terms.

use std::path::Path;

use coach::learning::{Scales, Side};

use crate::Done;
use crate::dump::Dump;
use crate::newton::{Example, likeliest};
use crate::rewrite::rewrite;

/// A match's positions, and its winner.
type Decided<'a> = (Vec<Vec<Side<'a>>>, usize);

pub(crate) fn run(path: &Path, dump: &Dump) -> Done {
    let mut scales = dump.scales(path)?;
    let decided = dump.matches.iter();
    let matches: Vec<Decided> = decided
        .filter_map(|played| Some((dump.positions(played), played.winner?)))
        .collect();
    let first = matches.first().ok_or("no match has a winner")?;
    let mut numbers = Vec::new();
    if scales.rounds_won(&first.0[0]).is_some() {
        fit_rounds(&mut scales, &matches);
        numbers = vec![("edge".into(), scales.edge), ("doubt".into(), scales.doubt)];
    }
    let examples: Vec<_> = (matches.iter().flat_map(|it| examples(&scales, it))).collect();
    let weights = likeliest(&examples, scales.weights.len());
    let terms = scales.weights.iter().zip(weights);
    let terms: Vec<_> = terms
        .map(|((term, _), weight)| (term.clone(), weight as f32))
        .collect();

    let (mode, text) = (&dump.heading.mode, std::fs::read_to_string(path)?);
    let text = rewrite(&text, &format!("[mode.{mode}]"), &numbers);
    std::fs::write(
        path,
        rewrite(&text, &format!("[mode.{mode}.terms]"), &terms),
    )?;
    println!(
        "{mode}: {} matches, {} positions",
        matches.len(),
        examples.len()
    );
    Ok(())
}

/// Each position in play, with whoever went on to win its round.
fn examples(scales: &Scales, (positions, winner): &Decided) -> Vec<Example> {
    let (mut winner, mut later) = (*winner, None::<[i32; 2]>);
    let mut examples = Vec::new();
    for sides in positions.iter().rev() {
        let won = scales.rounds_won(sides);
        if let Some((won, later)) = won.zip(later).filter(|(won, later)| won != later) {
            winner = usize::from(later[0] == won[0]);
        }
        later = won;
        let (seats, values): (Vec<_>, _) = scales.term_values(sides).into_iter().unzip();
        let winner = seats.iter().position(|&seat| seat == winner);
        examples.extend(winner.map(|winner| Example {
            seats: values,
            winner,
        }));
    }
    examples
}

/// Climbs to the `edge` and `doubt` that best foretell the match as each of its rounds begins.
fn fit_rounds(scales: &mut Scales, matches: &[Decided]) {
    let mut starts = Vec::new();
    for (positions, winner) in matches {
        let rounds =
            positions.chunk_by(|one, other| scales.rounds_won(one) == scales.rounds_won(other));
        starts.extend(rounds.map(|round| (&round[0], *winner)));
    }
    let likelihood = |scales: &Scales| -> f64 {
        let chance = |&(sides, winner): &(&Vec<Side>, usize)| {
            let first = scales.chance_by_rounds(sides).unwrap_or(0.5);
            [first, 1.0 - first][winner].max(1e-4)
        };
        starts.iter().map(|start| chance(start).ln()).sum()
    };
    (scales.edge, scales.doubt) = (0.5, 0.3);
    let (mut best, mut step) = (likelihood(scales), 0.16);
    while step > 0.001 {
        let before = best;
        for (edge, doubt) in [(step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)] {
            let mut moved = scales.clone();
            (moved.edge, moved.doubt) = (scales.edge + edge, (scales.doubt + doubt).abs());
            let found = likelihood(&moved);
            if found > best + 0.01 {
                (best, *scales) = (found, moved);
            }
        }
        step /= if best > before { 1.0 } else { 2.0 };
    }
}
