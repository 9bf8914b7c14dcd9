// Windows 10 has this library and Wine 8 does not. The test packages that are written in Rust need
// it.
#include <stddef.h>

unsigned char SystemFunction036(void *bytes, unsigned long count); // the older RtlGenRandom()

__declspec(dllexport) int ProcessPrng(void *bytes, size_t count) {
    return SystemFunction036(bytes, (unsigned long)count);
}
