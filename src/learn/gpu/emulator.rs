//! The same kernels on this processor, as a library that a C++ compiler makes. It is slow, and serves the tests.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ptr;

use anyhow::{anyhow, ensure};
use libloading::Library;
use memmap2::MmapMut;

use super::device::{Address, Device};
use super::source;

/// More than one, so that the sharing out of work is tested.
const WARPS: usize = 2;
const MEMORY: usize = 1 << 30;

pub struct Emulator {
    library: Library,
    memory: RefCell<Vec<MmapMut>>,
}

impl Emulator {
    pub fn open(hidden: usize) -> anyhow::Result<Emulator> {
        ensure!(cfg!(all(target_arch = "x86_64", target_os = "linux")), "the emulator runs on x86-64 Linux alone");
        let flags = ["-O2", "-shared", "-fPIC", "-fvisibility-inlines-hidden", "-fno-gnu-unique", "-x", "c++"];
        let compiled = source::compile("CXX", "c++", &flags, hidden)?;
        // SAFETY: the library was just made from zeka's own source, and loading it only sets its variables.
        let library = unsafe { Library::new(&compiled.path) }?;
        Ok(Emulator { library, memory: RefCell::default() })
    }
}

impl Device for Emulator {
    fn name(&self) -> String {
        "emulator".to_owned()
    }

    fn free_bytes(&self) -> anyhow::Result<usize> {
        Ok(MEMORY)
    }

    fn allocate(&self, bytes: usize) -> anyhow::Result<Address> {
        let mut memory = MmapMut::map_anon(bytes)?;
        let address = memory.as_mut_ptr().expose_provenance();
        self.memory.borrow_mut().push(memory);
        Ok(address as Address)
    }

    fn write(&self, to: Address, bytes: &[u8]) -> anyhow::Result<()> {
        // SAFETY: the range lies in a buffer, to which there is no reference.
        unsafe { ptr::copy(bytes.as_ptr(), ptr::with_exposed_provenance_mut(to as usize), bytes.len()) };
        Ok(())
    }

    fn read(&self, from: Address, bytes: &mut [u8]) -> anyhow::Result<()> {
        // SAFETY: as for `write`.
        unsafe { ptr::copy(ptr::with_exposed_provenance(from as usize), bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    fn warps(&self, _kernel: &str) -> anyhow::Result<usize> {
        Ok(WARPS)
    }

    fn launch(&self, kernel: &str, arguments: &[u8]) -> anyhow::Result<()> {
        // SAFETY: `KERNEL` in emulator.h gives every kernel this signature.
        let function = unsafe { self.library.get::<unsafe extern "C" fn(*const u8, i32)>(kernel) };
        let function = function.map_err(|error| anyhow!("cannot launch {kernel}: {error}"))?;
        // SAFETY: the bytes are those of the kernel's struct, whose size its source asserts, and are aligned as it is.
        unsafe { function(arguments.as_ptr(), WARPS as i32) };
        Ok(())
    }
}
