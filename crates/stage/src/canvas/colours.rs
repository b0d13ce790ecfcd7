//! Making a colour linear takes three powers, and a frame asks for the same few hundreds of times.

use bevy::prelude::*;

const BITS: u32 = 7;

/// The latest colours, each at a place that follows from its own numbers.
pub(super) struct Linears(Box<[([f32; 3], LinearRgba)]>);

impl Default for Linears {
    fn default() -> Self {
        Self(vec![([0.0; 3], LinearRgba::BLACK); 1 << BITS].into())
    }
}

impl Linears {
    pub(super) fn of(&mut self, colour: Color) -> LinearRgba {
        let Color::Srgba(srgba) = colour else {
            return colour.into();
        };
        let parts = srgba.to_f32_array_no_alpha();
        let stir = |hash: u32, part: &f32| {
            (hash.rotate_left(11) ^ part.to_bits()).wrapping_mul(0x9e37_79b9)
        };
        let known = &mut self.0[(parts.iter().fold(0, stir) >> (u32::BITS - BITS)) as usize];
        if known.0 != parts {
            *known = (parts, srgba.into());
        }
        known.1.with_alpha(srgba.alpha)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_is_its_own_whatever_came_before() {
        let mut linears = Linears::default();
        for step in (0..600_u32).chain(0..600) {
            let [red, green, blue, alpha] = (step * 0x0035_1907).to_le_bytes();
            let colour = Color::srgba_u8(red, green, blue, alpha);
            assert_eq!(linears.of(colour), colour.to_linear());
        }
    }
}
