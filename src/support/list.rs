//! Adding to a list of moves without a call, which `ArrayVec::push` and `extend` are in a build without LTO.

use arrayvec::ArrayVec;

pub trait List<T> {
    fn add(&mut self, item: T);

    #[inline(always)]
    fn add_all(&mut self, items: impl Iterator<Item = T>) {
        for item in items {
            self.add(item);
        }
    }
}

impl<T, const CAPACITY: usize> List<T> for ArrayVec<T, CAPACITY> {
    /// The safe method costs the searches 2 to 5 % of their time.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn add(&mut self, item: T) {
        let length = self.len();
        assert!(length < CAPACITY);
        // SAFETY: the slot lies within the capacity, and is written before the length comes to include it.
        unsafe {
            self.as_mut_ptr().add(length).write(item);
            self.set_len(length + 1);
        }
    }
}

#[cfg(feature = "engine")]
impl<A: smallvec::Array> List<A::Item> for smallvec::SmallVec<A> {
    #[inline(always)]
    fn add(&mut self, item: A::Item) {
        self.push(item);
    }
}
