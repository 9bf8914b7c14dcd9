// The part of the CUDA driver's binary interface that is used, so that no SDK is needed to build.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    CU_NOT_READY = 600,
    CU_NON_BLOCKING = 1,     // of a stream
    CU_NO_TIMING = 2,        // of an event
    CU_MEMORY_FD = 1,        // of external memory
    CU_TIMELINE_FD = 9,      // of an external semaphore
    CU_DEVICE_OF_POINTER = 9 // of a pointer's attributes
};

typedef struct {
    int type;
    _Alignas(8) int descriptor;
    uint32_t rest_of_handle[3];
    uint64_t size; // of memory. For a semaphore, its flags are here and are 0.
    uint32_t flags, reserved[16];
} cu_external_handle;

typedef struct {
    uint64_t offset, size;
    uint32_t flags, reserved[16];
} cu_external_buffer;

// Those of a signal and of a wait have the same size, and both start with the value.
typedef struct {
    uint64_t value, reserved[17];
} cu_semaphore_parameters;

// X(name, the suffix of its symbol, parameters). Each gives 0 or an error's number.
#define CU_FUNCTIONS(X)                                                                  \
    X(Init, , (unsigned))                                                                \
    X(GetErrorString, , (int, const char **))                                            \
    X(DeviceGetCount, , (int *))                                                         \
    X(DeviceGet, , (int *, int))                                                         \
    X(DeviceGetUuid, _v2, (uint8_t *, int))                                              \
    X(DevicePrimaryCtxRetain, , (void **, int))                                          \
    X(PointerGetAttribute, , (void *, int, uint64_t))                                    \
    X(CtxPushCurrent, _v2, (void *))                                                     \
    X(CtxPopCurrent, _v2, (void **))                                                     \
    X(CtxSynchronize, , (void))                                                          \
    X(CtxRecordEvent, , (void *, void *))                                                \
    X(CtxWaitEvent, , (void *, void *))                                                  \
    X(StreamCreate, , (void **, unsigned))                                               \
    X(StreamQuery, , (void *))                                                           \
    X(StreamWaitEvent, , (void *, void *, unsigned))                                     \
    X(EventCreate, , (void **, unsigned))                                                \
    X(EventRecord, , (void *, void *))                                                   \
    X(Memcpy, , (uint64_t, uint64_t, size_t))                                            \
    X(MemcpyAsync, , (uint64_t, uint64_t, size_t, void *))                               \
    X(MemFree, _v2, (uint64_t))                                                          \
    X(ImportExternalMemory, , (void **, const cu_external_handle *))                     \
    X(ExternalMemoryGetMappedBuffer, , (uint64_t *, void *, const cu_external_buffer *)) \
    X(DestroyExternalMemory, , (void *))                                                 \
    X(ImportExternalSemaphore, , (void **, const cu_external_handle *))                  \
    X(SignalExternalSemaphoresAsync, ,                                                   \
      (void *const *, const cu_semaphore_parameters *, unsigned, void *))                \
    X(WaitExternalSemaphoresAsync, ,                                                     \
      (void *const *, const cu_semaphore_parameters *, unsigned, void *))
