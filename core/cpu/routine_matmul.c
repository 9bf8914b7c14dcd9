// Matrix products. The results are cut into blocks, and a thread makes a block by itself.
#include "cpu/routine_common.h"

#if defined(__AVX512F__)
#include <immintrin.h>
#define FUSED(suffix) _mm512_fmadd_##suffix
enum { VECTOR_BYTES = 64, TILE_ROWS = 12 };
#elif defined(__AVX2__)
#include <immintrin.h>
#define FUSED(suffix) _mm256_fmadd_##suffix
enum { VECTOR_BYTES = 32, TILE_ROWS = 6 };
#else
enum { VECTOR_BYTES = 16, TILE_ROWS = 6 };
#endif

// A panel of b fits the second-level cache, and a tile's rows of a the first.
enum {
    PANEL_DEPTH = 256,
    PANEL_ROW_BYTES = 1024,
    A_PITCH = PANEL_DEPTH + 16,
    MOST_BLOCK_ROWS = 516,
    LEAST_BLOCK_ROWS = 24,
    PLAIN_ROW_BYTES = 4096,
    FOLDED_LANES = 32,
};

typedef struct {
    const void *a, *b;
    void *out;
    size_t batch, m, n, k, piece, a_step, b_step;
    sg_dtype dtype;
    size_t block_rows, block_columns;
    char *memory; // for each thread's panel; NULL if the matrices are too small for tiles
    size_t thread_bytes;
} product;

// Where it starts in each matrix, and its size.
typedef struct {
    size_t a, b, out;
    size_t rows, columns, depth;
} block;

static block block_at(const product *p, size_t number) {
    size_t across = sg_divide_up(p->n, p->block_columns), down = sg_divide_up(p->m, p->block_rows);
    size_t left = number % across * p->block_columns, top = number / across % down * p->block_rows;
    size_t matrix = number / across / down, start = matrix / p->batch * p->piece;
    return (block){.a = matrix % p->batch * p->a_step + top * p->k + start,
                   .b = matrix % p->batch * p->b_step + start * p->n + left,
                   .out = (matrix * p->m + top) * p->n + left,
                   .rows = SG_MIN_OF(p->m - top, p->block_rows),
                   .columns = SG_MIN_OF(p->n - left, p->block_columns),
                   .depth = SG_MIN_OF(p->k - start, p->piece)};
}

#define T float
#define MULTIPLY_ADD __builtin_fmaf
#ifdef FUSED
#define VECTOR_MULTIPLY_ADD FUSED(ps)
#endif
#define NAMED(name) name##_floats
#include "cpu/products.h"

#define T double
#define MULTIPLY_ADD __builtin_fma
#ifdef FUSED
#define VECTOR_MULTIPLY_ADD FUSED(pd)
#endif
#define NAMED(name) name##_doubles
#include "cpu/products.h"

#define WRAPPING(a, b, sum) ((a) * (b) + (sum))

#define T uint32_t
#define MULTIPLY_ADD WRAPPING
#define VECTOR_MULTIPLY_ADD WRAPPING
#define NAMED(name) name##_words
#include "cpu/products.h"

#define T uint64_t
#define MULTIPLY_ADD WRAPPING
#define VECTOR_MULTIPLY_ADD WRAPPING
#define NAMED(name) name##_longs
#include "cpu/products.h"

static const struct {
    sg_task *chain, *fold, *add_groups;
} tasks[SG_DTYPE_COUNT] = {
    [SG_F32] = {chain_floats, fold_floats, add_groups_floats},
    [SG_F64] = {chain_doubles, fold_doubles, add_groups_doubles},
    [SG_U32] = {chain_words, fold_words, add_groups_words},
    [SG_U64] = {chain_longs, fold_longs, add_groups_longs},
};

// (a, b, results; the numbers of shaders/matmul.seen, the elements' type)
static product product_of(const sg_launch *launch) {
    const sg_bits *given = launch->arguments;
    return (product){.a = sg_buffer(launch, 0),
                     .b = sg_buffer(launch, 1),
                     .out = sg_buffer(launch, 2),
                     .batch = given[0],
                     .m = given[1],
                     .n = given[2],
                     .k = given[3],
                     .piece = given[4],
                     .a_step = given[5],
                     .b_step = given[6],
                     .dtype = (sg_dtype)given[7]};
}

static size_t count_blocks(const product *p) {
    return sg_divide_up(p->k, p->piece) * p->batch * sg_divide_up(p->m, p->block_rows) *
           sg_divide_up(p->n, p->block_columns);
}

static int threads_for(const product *p) {
    double m = (double)p->m, n = (double)p->n;
    return sg_threads_for((double)p->batch * (double)p->k * (m * n / 32 + (m + n) / 8));
}

// Tall blocks pack b less often, but each thread needs a few.
static void choose_block_rows(product *p, int threads) {
    for (size_t down = sg_divide_up(p->m, MOST_BLOCK_ROWS);; down *= 2) {
        p->block_rows = sg_round_up(sg_divide_up(p->m, down), TILE_ROWS);
        if (threads == 1 || p->block_rows <= LEAST_BLOCK_ROWS ||
            count_blocks(p) >= 4 * (size_t)threads)
            return;
    }
}

SG_ROUTINE(chained_products) {
    product p = product_of(launch);
    int threads = threads_for(&p);
    bool has_tiles = p.m > 2 && p.m * p.k > 16;
    p.block_columns = (has_tiles ? PANEL_ROW_BYTES : PLAIN_ROW_BYTES) / sg_size_of(p.dtype);
    choose_block_rows(&p, threads);
    p.thread_bytes = SG_MIN_OF(p.k, PANEL_DEPTH) * PANEL_ROW_BYTES;
    p.memory = has_tiles ? sg_routine_memory((size_t)threads * p.thread_bytes) : NULL;
    sg_share_out(threads, count_blocks(&p), tasks[p.dtype].chain, &p);
}

SG_ROUTINE(folded_products) {
    product p = product_of(launch);
    p.block_rows = 16;
    p.block_columns = 1;
    sg_share_out(threads_for(&p), count_blocks(&p), tasks[p.dtype].fold, &p);
}

// (pieces, sums; the results in a piece, the pieces, those in a group, the elements' type)
SG_ROUTINE(add_pieces) {
    size_t size = launch->arguments[0], count = launch->arguments[1];
    sg_share_out(sg_threads_for((double)(size * count) / 4),
                 sg_divide_up(count, launch->arguments[2]) * size,
                 tasks[launch->arguments[3]].add_groups, launch);
}
