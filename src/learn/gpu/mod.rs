//! Self-play and training on one GPU. The samples never leave its memory: only networks go in and come out.

mod arguments;
mod check;
mod cuda;
mod device;
mod emulator;
mod lab;
mod play;
mod source;
mod train;

pub use check::Agreement;
pub use lab::{Lab, Machine};
pub use play::{GameLimits, Games};
pub use train::{Lesson, Target};
