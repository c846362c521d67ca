//! Finding the fault in another engine's move generator.
