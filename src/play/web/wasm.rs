//! The exports that `page/worker.js` calls. One buffer carries the question in and the answer out.

#![allow(unsafe_code)]

use std::cell::RefCell;

use super::api::{Question, refusal};
use crate::game::limits::Signals;
use crate::play::Solvers;

static SOLVERS: Solvers = Solvers::new(None);

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer `length` bytes long, and returns its address.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn zeka_room(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the question in the buffer with its answer, and returns the answer's length.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn zeka_answer(seed: u32) -> usize {
    // WebAssembly has no randomness of its own, and would play the same game every time.
    fastrand::seed(seed.into());
    BUFFER.with_borrow_mut(|buffer| {
        let answer = Question::parse(buffer).and_then(|question| question.answer(&SOLVERS, &Signals::start()));
        *buffer = answer.unwrap_or_else(|error| refusal(&error)).into_bytes();
        buffer.len()
    })
}
