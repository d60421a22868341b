//! The choice of vector instructions, which is made at run time.

use fearless_simd::Level;
#[cfg(target_arch = "x86_64")]
use fearless_simd::Simd;

/// A set of vector instructions that this processor has. Results never depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

impl Vectors {
    /// The best set.
    #[inline]
    pub fn widest() -> Self {
        Self(Level::new())
    }

    /// Every set that loops are compiled for, from the architecture's baseline to the widest.
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self(Level::baseline())];
        #[cfg(target_arch = "x86_64")]
        {
            all.extend(Level::new().as_avx2().map(|it| Self(Level::Avx2(it))));
            all.extend(Level::new().as_avx512().map(|it| Self(Level::Avx512(it))));
        }
        all.dedup_by_key(|vectors| std::mem::discriminant(&vectors.0));
        all
    }

    /// The set as `fearless_simd::dispatch!` takes it, for loops that are written with explicit vectors.
    #[inline]
    pub fn level(self) -> Level {
        self.0
    }

    /// Runs plain loops as the compiler vectorizes them for this set.
    ///
    /// Only inlined code gains, so the closure and what it calls must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, loops: impl FnOnce() -> R) -> R {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => simd.vectorize(loops),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => simd.vectorize(loops),
            _ => loops(),
        }
    }
}
