//! Run-time choice of instruction set, and the few hints that safe Rust cannot give.
//!
//! Hot code is generic over [`Cpu`] and compiled once for each. A function that is not inlined into
//! [`Cpu::run`] falls back to the baseline instructions, so it needs a `run` of its own.
#![allow(unsafe_code)]

use std::sync::LazyLock;

/// Set this variable to `portable` to use the baseline instructions on any processor, or to `avx2` for no later ones.
pub const CPU_VARIABLE: &str = "ZEKA_CPU";

/// Proof that the processor has a set of instructions.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// The proof itself, where these instructions include it.
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }

    /// Calls `work`, which must be `#[inline(always)]`, compiled for these instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The bits of `word` that `mask` selects, packed at the low end.
    #[inline(always)]
    fn gather(self, word: u64, mask: u64) -> u64 {
        let mut packed = 0;
        let mut rest = word & mask;
        while rest != 0 {
            packed |= 1 << (mask & (rest - 1) & !rest).count_ones();
            rest &= rest - 1;
        }
        packed
    }

    /// The inverse of [`Cpu::gather`].
    #[inline(always)]
    fn scatter(self, mut packed: u64, mut mask: u64) -> u64 {
        let mut word = 0;
        while packed != 0 {
            word |= (mask & mask.wrapping_neg()) * (packed & 1);
            packed >>= 1;
            mask &= mask.wrapping_sub(1);
        }
        word
    }
}

/// The target's baseline instructions.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// AVX2, FMA, BMI1, BMI2, LZCNT and POPCNT. Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        static IS_USABLE: LazyLock<bool> =
            LazyLock::new(|| has_avx2() && std::env::var_os(CPU_VARIABLE).is_none_or(|choice| choice != "portable"));
        (cfg!(target_arch = "x86_64") && *IS_USABLE).then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // `inline` puts each copy in its caller's codegen unit. Without it, all hot code of all games shares one unit.
        #[inline]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx2` exists only after `detect` has seen every one of these features.
        unsafe { with_features(work) }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gather(self, word: u64, mask: u64) -> u64 {
        // SAFETY: an `Avx2` exists only after `detect` has seen BMI2.
        unsafe { std::arch::x86_64::_pext_u64(word, mask) }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn scatter(self, packed: u64, mask: u64) -> u64 {
        // SAFETY: as for `gather`.
        unsafe { std::arch::x86_64::_pdep_u64(packed, mask) }
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// [`Avx2`], and AVX-512 as it is since Ice Lake and Zen 4: older processors slow their clocks for it. Only the
/// network of chess is compiled for it.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        static IS_USABLE: LazyLock<bool> =
            LazyLock::new(|| has_avx512() && std::env::var_os(CPU_VARIABLE).is_none_or(|choice| choice != "avx2"));
        (Avx2::detect().is_some() && *IS_USABLE).then_some(Avx512(()))
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx512() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx512f") && has!("avx512bw") && has!("avx512vnni") && has!("avx512vbmi2")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx512() -> bool {
    false
}

impl Cpu for Avx512 {
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx512` exists only after `detect` has seen every one of these features.
        unsafe { with_features(work) }
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Evaluates `$work` with `$cpu` bound to the best [`Cpu`] that this processor has.
macro_rules! with_best_cpu {
    ($cpu:ident => $work:expr) => {
        match $crate::support::cpu::Avx2::detect() {
            Some($cpu) => $work,
            None => {
                let $cpu = $crate::support::cpu::Portable;
                $work
            }
        }
    };
}
pub(crate) use with_best_cpu;

/// The name of the instruction set in use.
pub fn best_cpu_name() -> &'static str {
    match (Avx512::detect(), Avx2::detect()) {
        (Some(_), _) => "avx512",
        (_, Some(_)) => "avx2",
        _ => "portable",
    }
}

/// Starts loading `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks for large pages behind a vector's unused room: random access to a big table otherwise misses the TLB.
pub fn prefer_large_pages<T>(items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let room = items.spare_capacity_mut();
        let start = room.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGE_PAGE);
        let length = size_of_val(room).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies inside the vector's allocation, and this advice changes no content.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}
