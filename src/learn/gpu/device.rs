//! What runs the kernels, and typed memory on it.

use std::marker::PhantomData;

use anyhow::Context;
use bytemuck::Pod;

/// A pointer that only the device can follow.
pub type Address = u64;

/// Work is done in the order of the calls, and `read` waits for it. Memory is freed with the device.
pub trait Device {
    fn name(&self) -> String;

    fn free_bytes(&self) -> anyhow::Result<usize>;

    /// The memory is zeroed.
    fn allocate(&self, bytes: usize) -> anyhow::Result<Address>;

    /// Only [`Buffer`] calls this and `read`, with a range that it has checked.
    fn write(&self, to: Address, bytes: &[u8]) -> anyhow::Result<()>;

    fn read(&self, from: Address, bytes: &mut [u8]) -> anyhow::Result<()>;

    /// How many warps of a kernel run at once, which is how many `launch` starts.
    fn warps(&self, kernel: &str) -> anyhow::Result<usize>;

    fn launch(&self, kernel: &str, arguments: &[u8]) -> anyhow::Result<()>;
}

pub struct Buffer<T> {
    pub address: Address,
    length: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn new(device: &dyn Device, length: usize) -> anyhow::Result<Buffer<T>> {
        let bytes = length * size_of::<T>();
        let address = device.allocate(bytes).with_context(|| format!("cannot get {} MB of memory", bytes >> 20))?;
        Ok(Buffer { address, length, item: PhantomData })
    }

    /// Replaces the first items.
    pub fn write(&self, device: &dyn Device, items: &[T]) -> anyhow::Result<()> {
        assert!(items.len() <= self.length);
        device.write(self.address, bytemuck::cast_slice(items))
    }

    pub fn clear(&self, device: &dyn Device) -> anyhow::Result<()> {
        self.write(device, &vec![T::zeroed(); self.length])
    }

    pub fn read(&self, device: &dyn Device) -> anyhow::Result<Vec<T>> {
        let mut items = vec![T::zeroed(); self.length];
        device.read(self.address, bytemuck::cast_slice_mut(&mut items))?;
        Ok(items)
    }
}
