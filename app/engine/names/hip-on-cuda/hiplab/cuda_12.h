// Calls that CUDA 13 dropped or changed, in the form that HIP and most CUDA tutorials have.
#pragma once

#include <cuda_runtime.h>

#if CUDART_VERSION >= 13000 && defined(__cplusplus)
inline cudaMemLocation __hiplab_location_of(int device) {
    cudaMemLocation place{};
    place.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    place.id = device == cudaCpuDeviceId ? 0 : device;
    return place;
}
inline cudaError_t cudaMemPrefetchAsync(const void* address, size_t size, int device, cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(address, size, __hiplab_location_of(device), 0, stream);
}
inline cudaError_t cudaMemAdvise(const void* address, size_t size, cudaMemoryAdvise advice, int device) {
    return cudaMemAdvise(address, size, advice, __hiplab_location_of(device));
}
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
#endif
