// NVIDIA's CUDA driver, which is loaded when it is first needed. Only memory and ordering are used.
//
// Work is ordered against a GPU's whole primary context, which PyTorch, CuPy and JAX all use. So it
// does not matter which of their streams touches an array, or whether that stream still exists.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct sg_cuda_gpu sg_cuda_gpu; // with one stream of our own

enum { SG_UUID_BYTES = 16 };

// Each gives NULL if there is none, and then `why_not` says so.
sg_cuda_gpu *sg_cuda_gpu_numbered(int64_t number, const char **why_not);
sg_cuda_gpu *sg_cuda_gpu_with_uuid(const uint8_t *uuid, const char **why_not);
sg_cuda_gpu *sg_cuda_gpu_holding(uint64_t address, const char **why_not);
int sg_cuda_number_of(const sg_cuda_gpu *gpu);
uint64_t sg_cuda_stream_of(const sg_cuda_gpu *gpu);

// Either address may be the host's. It waits for all of CUDA's work so far, and then for the copy.
void sg_cuda_copy_now(sg_cuda_gpu *gpu, uint64_t to, uint64_t from, uint64_t size);

// On our stream

void sg_cuda_copy(sg_cuda_gpu *gpu, uint64_t to, uint64_t from, uint64_t size);
void sg_cuda_follow_others(sg_cuda_gpu *gpu); // It waits for the other streams' work so far.
void sg_cuda_lead_others(sg_cuda_gpu *gpu);   // Their later work waits for it.
void sg_cuda_signal(sg_cuda_gpu *gpu, void *semaphore, uint64_t value);
void sg_cuda_await(sg_cuda_gpu *gpu, void *semaphore, uint64_t value);
// After a fault, such as another library's failed assertion, it does nothing more. Never raises.
bool sg_cuda_has_failed(sg_cuda_gpu *gpu);

// What Vulkan has exported. These take over the file descriptor.

typedef struct {
    void *handle;
    uint64_t address; // 0 if there is none
} sg_cuda_memory;

void *sg_cuda_import_timeline(sg_cuda_gpu *gpu, int descriptor);
sg_cuda_memory sg_cuda_import_memory(sg_cuda_gpu *gpu, int descriptor, uint64_t size);
void sg_cuda_drop_memory(sg_cuda_gpu *gpu, sg_cuda_memory memory); // waits, and never raises
