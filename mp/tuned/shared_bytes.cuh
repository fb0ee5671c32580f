// A block gets more than 48 KiB of shared memory only if its kernel has asked for it.
#ifndef TUNED_SHARED_BYTES_CUH
#define TUNED_SHARED_BYTES_CUH

#include "device.cuh"

// Lets a kernel be launched with all the dynamic shared memory there is, and returns how much.
template <typename Kernel> size_t allow_shared_bytes(Kernel kernel) {
    int device = 0, most = 0;
    cudaFuncAttributes attributes;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
    CUDA_CHECK(cudaFuncGetAttributes(&attributes, kernel));
    int dynamic = most - (int)attributes.sharedSizeBytes;
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, dynamic));
    return dynamic;
}

// How many blocks of a kernel the device holds if each takes `bytes`. That may be none.
template <typename Kernel>
unsigned resident_blocks_with(Kernel kernel, unsigned threads, size_t bytes) {
    return allow_shared_bytes(kernel) >= bytes ? resident_blocks(kernel, threads, bytes) : 0;
}

#endif
