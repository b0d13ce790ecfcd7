//! A term of a judge's file: a product of signs, such as `height^2 * rival.combo`.

use crate::side::Side;

/// What a term can name besides the game's signs.
const EDGE: &str = "edge";
const SKILL: &str = "skill";
/// Skill is 1 at the lowest rung, and one more for each `SKILL_ELO`. Its limit keeps a term near
/// where it was fitted.
const SKILL_ELO: f32 = 1000.0;
const MOST_SKILL: f32 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct Term(Vec<Factor>);

#[derive(Clone, Copy, Debug)]
struct Factor {
    source: Source,
    is_rivals: bool,
    power: f32,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Edge,
    Skill,
    Sign(usize),
}

/// A seat that is still in the round.
pub(crate) struct Contender<'a> {
    pub seat: usize,
    pub side: &'a Side<'a>,
    /// Its log-odds of a round from an even position, above the mean of the contenders.
    pub edge: f32,
}

impl Term {
    pub(crate) fn parse(text: &str, signs: &[&str]) -> Result<Self, String> {
        let factor = |word: &str| {
            let (name, power) = word.trim().split_once('^').unwrap_or((word.trim(), "1"));
            let own = name.strip_prefix("rival.").unwrap_or(name);
            let source = match (own, signs.iter().position(|sign| *sign == own)) {
                (EDGE, _) => Source::Edge,
                (SKILL, _) => Source::Skill,
                (_, Some(index)) => Source::Sign(index),
                _ => return Err(format!("`{text}`: there is no sign `{own}`")),
            };
            Ok(Factor {
                source,
                is_rivals: own != name,
                power: (power.parse()).map_err(|_| format!("`{text}`: `{power}` is no power"))?,
            })
        };
        text.split('*')
            .map(factor)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Its value for one of `all`. A rival's sign is the mean of the others'.
    pub(crate) fn value(&self, own: &Contender, all: &[Contender]) -> f32 {
        let value = |factor: &Factor| {
            let base = if factor.is_rivals {
                let others = all.iter().filter(|other| other.seat != own.seat);
                let sum: f32 = others.map(|other| factor.source.of(other)).sum();
                sum / (all.len().max(2) - 1) as f32
            } else {
                factor.source.of(own)
            };
            raise(base, factor.power)
        };
        let product: f32 = self.0.iter().map(value).product();
        if product.is_finite() { product } else { 0.0 }
    }
}

impl Source {
    fn of(self, contender: &Contender) -> f32 {
        match self {
            Self::Edge => contender.edge,
            Self::Skill => (1.0 + contender.side.strength.elo() / SKILL_ELO).clamp(1.0, MOST_SKILL),
            Self::Sign(index) => contender.side.sign(Some(index)),
        }
    }
}

/// The usual powers take a tenth of the time of `powf`.
fn raise(base: f32, power: f32) -> f32 {
    match power {
        1.0 => base,
        2.0 => base * base,
        3.0 => base * base * base,
        4.0 => (base * base) * (base * base),
        0.5 => libm::sqrtf(base),
        -0.5 => 1.0 / libm::sqrtf(base),
        -1.0 => 1.0 / base,
        -2.0 => 1.0 / (base * base),
        _ => libm::powf(base, power),
    }
}
