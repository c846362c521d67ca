//! A point in time that can also be read in WebAssembly, where the standard one panics.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use hosted::Instant;

#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod hosted {
    use std::ops::{Add, Sub};
    use std::time::Duration;

    // SAFETY: the page's worker supplies this function, which takes nothing and touches no memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }

    /// The time since the worker started.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Instant {
            Instant(Duration::from_secs_f64(milliseconds() / 1000.0))
        }

        pub fn elapsed(&self) -> Duration {
            Instant::now() - *self
        }

        pub fn checked_add(&self, time: Duration) -> Option<Instant> {
            self.0.checked_add(time).map(Instant)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Instant;

        fn add(self, time: Duration) -> Instant {
            Instant(self.0 + time)
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Instant) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}
