//! The first NVIDIA GPU, through its driver, which is looked for only now.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::CString;
use std::sync::Arc;
use std::{fs, ptr};

use anyhow::{Context, ensure};
use cudarc::driver::{CudaContext, result, sys};

use super::arguments::WARPS_PER_BLOCK;
use super::device::{Address, Device};
use super::source;

const THREADS_PER_BLOCK: u32 = 32 * WARPS_PER_BLOCK as u32;

pub struct Cuda {
    context: Arc<CudaContext>,
    module: sys::CUmodule,
    /// By name, each kernel and the blocks that fill the GPU.
    kernels: RefCell<HashMap<String, (sys::CUfunction, u32)>>,
}

impl Cuda {
    pub fn open(hidden: usize) -> anyhow::Result<Cuda> {
        // SAFETY: this only tries to load the driver's library, without which cudarc would panic.
        let has_driver = unsafe { sys::is_culib_present() };
        ensure!(has_driver, "no NVIDIA driver is installed; --emulate runs without one, slowly");
        let context = CudaContext::new(0).context("cannot use the GPU")?;
        let (major, minor) = context.compute_capability()?;
        ensure!(major >= 9, "the GPU has compute capability {major}.{minor}, and the kernels need 9.0");
        let flags = ["-cubin", "-O3", "--use_fast_math", &format!("-arch=sm_{major}{minor}")];
        let image = fs::read(&source::compile("NVCC", "nvcc", &flags, hidden)?.path)?;
        // SAFETY: the image is a whole cubin, and the new context is this thread's.
        let module = unsafe { result::module::load_data(image.as_ptr().cast()) }.context("cannot load the kernels")?;
        Ok(Cuda { context, module, kernels: RefCell::default() })
    }

    fn kernel(&self, name: &str) -> anyhow::Result<(sys::CUfunction, u32)> {
        if let Some(&known) = self.kernels.borrow().get(name) {
            return Ok(known);
        }
        // SAFETY: the module is never unloaded.
        let function = unsafe { result::module::get_function(self.module, CString::new(name)?) }?;
        // SAFETY: the function is of that module.
        let each =
            unsafe { result::occupancy::max_active_block_per_multiprocessor(function, THREADS_PER_BLOCK as i32, 0) }?;
        let multiprocessors =
            self.context.attribute(sys::CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
        let kernel = (function, (each * multiprocessors) as u32);
        self.kernels.borrow_mut().insert(name.to_owned(), kernel);
        Ok(kernel)
    }
}

impl Device for Cuda {
    fn name(&self) -> String {
        self.context.name().unwrap_or_else(|_| "GPU".to_owned())
    }

    fn free_bytes(&self) -> anyhow::Result<usize> {
        Ok(self.context.mem_get_info()?.0)
    }

    fn allocate(&self, bytes: usize) -> anyhow::Result<Address> {
        // SAFETY: the memory that is set is the memory just allocated.
        unsafe {
            let address = result::malloc_sync(bytes)?;
            result::memset_d8_sync(address, 0, bytes)?;
            Ok(address)
        }
    }

    fn write(&self, to: Address, bytes: &[u8]) -> anyhow::Result<()> {
        // SAFETY: the range lies in a buffer, and the copy is done with `bytes` when it returns.
        Ok(unsafe { result::memcpy_htod_sync(to, bytes) }?)
    }

    fn read(&self, from: Address, bytes: &mut [u8]) -> anyhow::Result<()> {
        // SAFETY: as for `write`.
        Ok(unsafe { result::memcpy_dtoh_sync(bytes, from) }?)
    }

    fn warps(&self, kernel: &str) -> anyhow::Result<usize> {
        Ok(self.kernel(kernel)?.1 as usize * WARPS_PER_BLOCK)
    }

    fn launch(&self, kernel: &str, arguments: &[u8]) -> anyhow::Result<()> {
        let (function, blocks) = self.kernel(kernel)?;
        let parameters = &mut [arguments.as_ptr().cast_mut().cast()];
        // SAFETY: each kernel takes one struct, whose size its source asserts, and the driver copies it at once.
        unsafe {
            result::launch_kernel(function, (blocks, 1, 1), (THREADS_PER_BLOCK, 1, 1), 0, ptr::null_mut(), parameters)
        }
        .with_context(|| format!("cannot launch {kernel}"))
    }
}
