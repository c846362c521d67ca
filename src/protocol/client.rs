//! Driving another engine as a child process.
