//! Tells a title typed above a map from the map's first row. Letters can be either.

use super::brick::Brick;

/// Whether `line` is a title, given the line below it. Both are trimmed.
///
/// A row with a slip in it must not pass for a title, or the level would silently lose that row.
/// A row as the editor writes it (known characters, no capitals, no spaces) never does.
pub(super) fn is_title(line: &str, below: &str) -> bool {
    let count = |test: fn(char) -> bool| line.chars().filter(|&symbol| test(symbol)).count();
    let length = line.chars().count();
    let letters = count(char::is_alphabetic);
    let drawn = count(|symbol| ".#=%@*?+".contains(symbol));
    let is_decorated = line.starts_with(['#', '=', '*']) && line.contains(' ');
    if letters <= drawn && !is_decorated {
        return false;
    }

    let mut neighbours = line.chars().zip(line.chars().skip(1));
    let is_capitalised =
        neighbours.any(|(first, second)| first.is_uppercase() && second.is_lowercase());
    let strangers: Vec<char> = line.chars().filter(|&symbol| is_stranger(symbol)).collect();
    match strangers.first() {
        // Every letter is a brick, as in "Big Boy": only its capitals make it a title.
        None => {
            is_capitalised
                && line.starts_with(char::is_uppercase)
                && count(char::is_uppercase) <= line.split(' ').count()
                && drawn == 0
        }
        // One kind of unknown letter: a short word, or a slip in a row of colours.
        Some(first) if strangers.iter().all(|other| other == first) => {
            let fits_the_map = length == below.chars().count() && !line.contains(' ');
            is_capitalised || (!fits_the_map && length <= 4 * strangers.len() + 2)
        }
        Some(_) => true,
    }
}

/// Whether it is a letter that stands for no brick.
fn is_stranger(symbol: char) -> bool {
    symbol.is_alphabetic() && Brick::from_symbol(symbol).is_none()
}
