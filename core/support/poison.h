// Shows AddressSanitizer where an allocation ends within memory that we cut up or round up
// ourselves. In other builds these do nothing.
#pragma once

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { SG_RED_ZONE = 16 };
#define SG_POISON(start, size) ASAN_POISON_MEMORY_REGION(start, size)
#define SG_UNPOISON(start, size) ASAN_UNPOISON_MEMORY_REGION(start, size)
#else
enum { SG_RED_ZONE = 0 };
#define SG_POISON(start, size) ((void)(start), (void)(size))
#define SG_UNPOISON(start, size) ((void)(start), (void)(size))
#endif
