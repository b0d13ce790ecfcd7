//! Picks the widest instructions that the processor has.

use std::sync::LazyLock;

use super::Kernel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "wasm32")]
    Simd128,
}

fn widest() -> InstructionSet {
    #[cfg(target_arch = "x86_64")]
    if super::avx2::is_available() {
        return match super::avx512::is_available() {
            true => InstructionSet::Avx512,
            false => InstructionSet::Avx2,
        };
    }
    #[cfg(target_arch = "wasm32")]
    return InstructionSet::Simd128;
    #[cfg(not(target_arch = "wasm32"))]
    InstructionSet::Portable
}

/// `STACKER_VECTORS` names narrower ones, so that one machine can time them all.
static CHOSEN: LazyLock<InstructionSet> =
    LazyLock::new(|| match std::env::var("STACKER_VECTORS").as_deref() {
        Ok("portable") => InstructionSet::Portable,
        #[cfg(target_arch = "x86_64")]
        Ok("avx2") => widest().min(InstructionSet::Avx2),
        _ => widest(),
    });

/// Runs a kernel with the widest instructions that the processor has.
pub(crate) fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    let set = *CHOSEN;
    #[cfg(test)]
    let set = LIMIT.get().map_or(set, |limit| limit.min(set));
    match set {
        InstructionSet::Portable => super::portable::run(kernel),
        // SAFETY: `widest` found these instructions on this processor.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 => unsafe { super::avx2::run(kernel) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512 => unsafe { super::avx512::run(kernel) },
        #[cfg(target_arch = "wasm32")]
        InstructionSet::Simd128 => super::simd128::run(kernel),
    }
}

#[cfg(test)]
thread_local! {
    static LIMIT: std::cell::Cell<Option<InstructionSet>> = const { std::cell::Cell::new(None) };
}

/// What `work` gives with each instruction set that the processor has.
#[cfg(test)]
pub(crate) fn on_every_instruction_set<T>(work: impl Fn() -> T) -> Vec<T> {
    let limits = [
        Some(InstructionSet::Portable),
        #[cfg(target_arch = "x86_64")]
        Some(InstructionSet::Avx2),
        None,
    ];
    let limited = |limit| {
        LIMIT.set(limit);
        work()
    };
    limits.map(limited).into()
}
