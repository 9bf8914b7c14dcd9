// One register of bytes, and the ways of moving it that C's vector types lack. For routine_*.c,
// which are compiled for each set of vector instructions.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define SG_FUSED(suffix) _mm512_fmadd_##suffix
enum { SG_VECTOR_BYTES = 64 };
#elif defined(__AVX2__)
#include <immintrin.h>
#define SG_FUSED(suffix) _mm256_fmadd_##suffix
enum { SG_VECTOR_BYTES = 32 };
#else
enum { SG_VECTOR_BYTES = 16 };
#endif

#define SG_INLINE static inline __attribute__((always_inline))

typedef float sg_vector __attribute__((vector_size(SG_VECTOR_BYTES)));

#if defined(__AVX2__) && !defined(__AVX512F__)
SG_INLINE __m256i sg_words_below(size_t bytes) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32((int)bytes / 4),
                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}
#endif

// Whole words, up to a vector of them. The rest is zero.
SG_INLINE sg_vector sg_load_first(const void *from, size_t bytes) {
#if defined(__AVX512F__)
    return _mm512_maskz_loadu_ps((__mmask16)((1U << bytes / 4) - 1), from);
#elif defined(__AVX2__)
    return _mm256_maskload_ps(from, sg_words_below(bytes));
#else
    sg_vector vector = {0};
    memcpy(&vector, from, bytes);
    return vector;
#endif
}

SG_INLINE void sg_store_first(void *to, sg_vector vector, size_t bytes) {
#if defined(__AVX512F__)
    _mm512_mask_storeu_ps(to, (__mmask16)((1U << bytes / 4) - 1), vector);
#elif defined(__AVX2__)
    _mm256_maskstore_ps(to, sg_words_below(bytes), vector);
#else
    memcpy(to, &vector, bytes);
#endif
}

// The odd blocks of `a` change places with the even blocks of `b`. `bytes` is a constant.
SG_INLINE void sg_exchange_blocks(sg_vector *a, sg_vector *b, size_t bytes) {
    sg_vector x = *a, y = *b;
#if defined(__AVX512F__)
    if (bytes == 4) {
        *a = _mm512_mask_moveldup_ps(x, 0xaaaa, y);
        *b = _mm512_mask_movehdup_ps(y, 0x5555, x);
    } else if (bytes == 8) {
        *a = _mm512_shuffle_ps(x, y, 0x44);
        *b = _mm512_shuffle_ps(x, y, 0xee);
    } else if (bytes == 16) {
        *a = _mm512_mask_shuffle_f32x4(x, 0xf0f0, y, y, 0xa0);
        *b = _mm512_mask_shuffle_f32x4(y, 0x0f0f, x, x, 0xf5);
    } else {
        *a = _mm512_shuffle_f32x4(x, y, 0x44);
        *b = _mm512_shuffle_f32x4(x, y, 0xee);
    }
#elif defined(__AVX2__)
    if (bytes == 4) {
        *a = _mm256_blend_ps(x, _mm256_moveldup_ps(y), 0xaa);
        *b = _mm256_blend_ps(y, _mm256_movehdup_ps(x), 0x55);
    } else if (bytes == 8) {
        *a = _mm256_shuffle_ps(x, y, 0x44);
        *b = _mm256_shuffle_ps(x, y, 0xee);
    } else {
        *a = _mm256_permute2f128_ps(x, y, 0x20);
        *b = _mm256_permute2f128_ps(x, y, 0x31);
    }
#else
    for (size_t at = 0; at < SG_VECTOR_BYTES; at += 2 * bytes) {
        memcpy((char *)a + at + bytes, (char *)&y + at, bytes);
        memcpy((char *)b + at, (char *)&x + at + bytes, bytes);
    }
#endif
}

// A square of elements, with a row in each vector. `item_size` is a constant.
SG_INLINE void sg_transpose_vectors(sg_vector *rows, size_t item_size) {
#pragma GCC unroll 4
    for (size_t apart = 1; apart < SG_VECTOR_BYTES / item_size; apart *= 2)
#pragma GCC unroll 16
        for (size_t row = 0; row < SG_VECTOR_BYTES / item_size; row++)
            if (!(row & apart))
                sg_exchange_blocks(&rows[row], &rows[row + apart], apart * item_size);
}
