//! Ratings fitted to many games at once, on the Elo scale.

mod fit;
mod groups;
mod pool;
pub mod text;

pub use fit::{Fit, Meeting, Rating, fit};
pub use pool::Pool;
