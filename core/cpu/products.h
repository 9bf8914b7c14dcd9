// Matrix products in the orders of shaders/matmul.seen, included by routine_matmul.c once for each
// element type, with these defined: T, MULTIPLY_ADD(a, b, sum), and NAMED(name), which makes a name
// for that type. VECTOR_MULTIPLY_ADD does the same for whole vectors, where one instruction can.

#define LANES ((int64_t)(SG_VECTOR_BYTES / sizeof(T)))
#define STRIP (TILE_VECTORS * LANES) // the columns of a tile
#define V NAMED(vector)

typedef T V __attribute__((vector_size(SG_VECTOR_BYTES), aligned(sizeof(T)), may_alias));

SG_INLINE V NAMED(add_product)(V a, V b, V sum) {
#ifdef VECTOR_MULTIPLY_ADD
    return VECTOR_MULTIPLY_ADD(a, b, sum);
#else
    for (int64_t i = 0; i < LANES; i++)
        sum[i] = MULTIPLY_ADD(a[i], b[i], sum[i]);
    return sum;
#endif
}

SG_INLINE V NAMED(in_every_lane)(T value) {
    return value - (V){0};
}

// `count` may be more than a vector holds.
SG_INLINE V NAMED(load)(const T *from, int64_t count) {
    return count >= LANES ? *(const V *)from : (V)sg_load_first(from, (size_t)count * sizeof(T));
}

// Storing results

static inline void NAMED(put_one)(const product *p, T *to, T sum) {
    *to = p->of.use == SG_SUMS_STORED ? sum : p->of.use == SG_SUMS_ADDED ? *to + sum : *to - sum;
}

static __attribute__((noinline)) void NAMED(put_apart)(const product *p, T *to, V sums,
                                                       int64_t count) {
    for (int64_t i = 0; i < SG_MIN_OF(count, LANES); i++)
        NAMED(put_one)(p, to + i * p->of.sums.column, sums[i]);
}

// Along a row of the results.
SG_INLINE void NAMED(put)(const product *p, T *to, V sums, int64_t count) {
    if (p->of.sums.column != 1) {
        NAMED(put_apart)(p, to, sums, count);
        return;
    }
    if (p->of.use != SG_SUMS_STORED) {
        V before = NAMED(load)(to, count);
        sums = p->of.use == SG_SUMS_ADDED ? before + sums : before - sums;
    }
    if (count >= LANES)
        *(V *)to = sums;
    else
        sg_store_first(to, (sg_vector)sums, (size_t)count * sizeof(T));
}

SG_INLINE void NAMED(put_row)(const product *p, T *to, const T *sums, int64_t count) {
    for (int64_t j = 0; j < count; j += LANES)
        NAMED(put)(p, to + j * p->of.sums.column, *(const V *)(sums + j), count - j);
}

// Tiles

typedef struct {
    const T *a, *b;
    int64_t a_row, a_step, b_step; // A step is from one term to the next.
    int64_t rows, columns, depth;
    T *sums;
} NAMED(tile);

// `rows` and `vectors` are constants. Rows past the tile's own repeat its last.
SG_INLINE void NAMED(sum_tile)(const NAMED(tile) * t, T *restrict sums, int rows, int vectors) {
    T __attribute__((vector_size(SG_VECTOR_BYTES))) held[TILE_ROWS][TILE_VECTORS];
    int64_t below[TILE_ROWS], a_step = t->a_step, b_step = t->b_step, left = t->depth;
#pragma GCC unroll 6
    for (int r = 0; r < rows; r++) {
        below[r] = SG_MIN_OF(r, t->rows - 1) * t->a_row;
#pragma GCC unroll 4
        for (int v = 0; v < vectors; v++)
            held[r][v] = (V){0};
    }
    const T *a = t->a, *b = t->b;
    do {
#pragma GCC unroll 6
        for (int r = 0; r < rows; r++) {
            V factor = NAMED(in_every_lane)(a[below[r]]);
#pragma GCC unroll 4
            for (int v = 0; v < vectors; v++)
                held[r][v] = NAMED(add_product)(factor, ((const V *)b)[v], held[r][v]);
        }
        a += a_step;
        b += b_step;
    } while (--left);
#pragma GCC unroll 6
    for (int r = 0; r < rows; r++)
#pragma GCC unroll 4
        for (int v = 0; v < vectors; v++)
            ((V *)(sums + r * STRIP))[v] = held[r][v];
}

// Each size is a function of its own, or the compiler runs out of registers.
#define TILE_OF(rows, vectors)                                                              \
    static void NAMED(sum_##rows##_by_##vectors)(const NAMED(tile) * t, T *restrict sums) { \
        NAMED(sum_tile)(t, sums, rows, SG_MIN_OF(vectors, TILE_VECTORS));                   \
    }
#define TILE_NAME(rows, vectors) NAMED(sum_##rows##_by_##vectors),
#define EACH_WIDTH(F, rows) F(rows, 1) F(rows, 2) F(rows, 3) F(rows, 4)
#define EACH_SIZE(F) EACH_WIDTH(F, 2) EACH_WIDTH(F, 4) EACH_WIDTH(F, 6)
EACH_SIZE(TILE_OF)

static void NAMED(multiply_tile)(const product *p, const NAMED(tile) * t) {
    static void (*const of_size[])(const NAMED(tile) *, T *) = {EACH_SIZE(TILE_NAME)};
    _Alignas(LINE_BYTES) T sums[TILE_ROWS * STRIP];
    for (int64_t r = 0; r < t->rows; r++)
        for (int64_t j = 0; j < t->columns; j += LANES)
            __builtin_prefetch(t->sums + r * p->of.sums.row + j, 1);
    of_size[(t->rows - 1) / 2 * 4 + (t->columns - 1) / LANES](t, sums);
    for (int64_t r = 0; r < t->rows; r++)
        NAMED(put_row)(p, t->sums + r * p->of.sums.row, sums + r * STRIP, t->columns);
}

// Gives a vector for each of `terms`, with a lane for each of `columns`, from columns that each lie
// in a row in memory. Lanes past the last column repeat it.
SG_INLINE void NAMED(load_across)(sg_vector *levels, const T *b, int64_t pitch, int64_t terms,
                                  int64_t columns) {
#pragma GCC unroll 16
    for (int64_t j = 0; j < LANES; j++) {
        levels[j] = (sg_vector)NAMED(load)(b, terms);
        __builtin_prefetch(b + LANES * pitch, 0, 2);
        b += j + 1 < columns ? pitch : 0;
    }
    sg_transpose_vectors(levels, sizeof(T));
}

static void NAMED(pack_across)(T *strip, int64_t width, const T *b, int64_t pitch, int64_t depth,
                               int64_t columns) {
    for (int64_t j = 0; j < columns; j += LANES) {
        for (int64_t at = 0; at < depth; at += LANES) {
            sg_vector levels[LANES];
            NAMED(load_across)(levels, b + j * pitch + at, pitch, depth - at, columns - j);
#pragma GCC unroll 16
            for (int64_t i = 0; i < LANES; i++)
                if (at + i < depth)
                    *(V *)(strip + (at + i) * width + j) = (V)levels[i];
        }
    }
}

static int64_t NAMED(strip_width)(int64_t columns) {
    return SG_MIN_OF(STRIP, (columns + LANES - 1) / LANES * LANES);
}

static void NAMED(pack_along)(T *strips, const T *b, int64_t pitch, int64_t depth,
                              int64_t columns) {
    enum { ROWS_AHEAD = 12 };
    for (int64_t at = 0; at < depth; at++, b += pitch) {
        for (int64_t j = 0; j < columns; j += STRIP) {
            int64_t width = NAMED(strip_width)(columns - j);
            for (int64_t i = 0; i < width; i += LANES) {
                __builtin_prefetch(b + ROWS_AHEAD * pitch + j + i);
                *(V *)(strips + j * depth + at * width + i) =
                    NAMED(load)(b + j + i, columns - j - i);
            }
        }
    }
}

// Lays out a panel of b as strips, each of which the tiles read from end to end.
static void NAMED(pack_strips)(T *strips, const T *b, const sg_steps *steps, int64_t depth,
                               int64_t columns) {
    if (steps->column == 1) {
        NAMED(pack_along)(strips, b, steps->row, depth, columns);
        return;
    }
    for (int64_t j = 0; j < columns; j += STRIP, b += STRIP * steps->column) {
        int64_t width = NAMED(strip_width)(columns - j), count = SG_MIN_OF(columns - j, STRIP);
        T *strip = strips + j * depth;
        if (steps->row == 1)
            NAMED(pack_across)(strip, width, b, steps->column, depth, count);
        for (int64_t at = 0; steps->row != 1 && at < depth; at++)
            for (int64_t i = 0; i < width; i++)
                strip[at * width + i] = i < count ? b[at * steps->row + i * steps->column] : 0;
    }
}

// Each tile's rows lie side by side, term by term.
static void NAMED(pack_rows)(T *restrict packed, const T *restrict a, const sg_steps *steps,
                             const block *w) {
    enum { TERMS_AT_ONCE = 16 };
    int64_t whole = steps->row == 1 ? w->rows / TILE_ROWS * TILE_ROWS : 0;
    for (int64_t first = 0; first < w->depth; first += TERMS_AT_ONCE) {
        int64_t end = SG_MIN_OF(first + TERMS_AT_ONCE, w->depth);
        for (int64_t i = 0; i < whole; i += TILE_ROWS)
            for (int64_t at = first; at < end; at++)
                memcpy(packed + i * w->depth + at * TILE_ROWS, a + at * steps->column + i,
                       TILE_ROWS * sizeof(T));
        for (int64_t i = whole; i < w->rows; i++)
            for (int64_t at = first; at < end; at++)
                packed[(i / TILE_ROWS * w->depth + at) * TILE_ROWS + i % TILE_ROWS] =
                    a[i * steps->row + at * steps->column];
    }
}

static void NAMED(multiply_in_tiles)(const product *p, const block *w, int thread) {
    const sg_product_layout *of = &p->of;
    int64_t panel = p->block_columns;
    if (panel * w->depth * (int64_t)sizeof(T) > PANEL_BYTES)
        panel = PANEL_BYTES / STRIP_BYTES / w->depth * STRIP;
    T *strips = (T *)(p->memory + (size_t)thread * p->thread_bytes),
      *packed = strips + panel * w->depth;
    const T *a = (const T *)p->a + w->a, *b = (const T *)p->b + w->b;
    bool packs_b = of->b.column != 1 || w->columns % LANES ||
                   llabs(of->b.row) * (int64_t)sizeof(T) > LONGEST_PLAIN_STEP_BYTES;
    NAMED(tile)
    t = {.a_row = of->a.row, .a_step = of->a.column, .b_step = of->b.row, .depth = w->depth};
    if (p->packs_a) {
        NAMED(pack_rows)(packed, a, &of->a, w);
        t.a_row = 1;
        t.a_step = TILE_ROWS;
    }
    for (int64_t left = 0; left < w->columns && !(left && sg_routine_is_stopped()); left += panel) {
        int64_t columns = SG_MIN_OF(w->columns - left, panel);
        if (packs_b)
            NAMED(pack_strips)(strips, b + left * of->b.column, &of->b, w->depth, columns);
        for (int64_t i = 0; i < w->rows; i += TILE_ROWS) {
            t.a = p->packs_a ? packed + i * w->depth : a + i * of->a.row;
            t.rows = SG_MIN_OF(w->rows - i, TILE_ROWS);
            for (int64_t j = 0; j < columns; j += STRIP) {
                t.columns = SG_MIN_OF(columns - j, STRIP);
                t.b = packs_b ? strips + j * w->depth : b + left + j;
                t.b_step = packs_b ? NAMED(strip_width)(t.columns) : of->b.row;
                t.sums = (T *)p->sums + w->sums + i * of->sums.row + (left + j) * of->sums.column;
                NAMED(multiply_tile)(p, &t);
            }
        }
    }
}

// A few rows

// Adds `terms`, which is a constant, to a row of sums that is a whole number of vectors long.
SG_INLINE void NAMED(add_scaled_rows)(T *sums, const T *a, int64_t a_step, const T *b,
                                      int64_t b_step, int64_t columns, int terms) {
    V factors[8];
#pragma GCC unroll 8
    for (int i = 0; i < terms; i++)
        factors[i] = NAMED(in_every_lane)(a[i * a_step]);
    for (int64_t j = 0; j < columns; j += LANES) {
        V sum = *(V *)(sums + j);
#pragma GCC unroll 8
        for (int i = 0; i < terms; i++)
            sum = NAMED(add_product)(factors[i], NAMED(load)(b + i * b_step + j, columns - j), sum);
        *(V *)(sums + j) = sum;
    }
}

static void NAMED(stream_along)(const product *p, const block *w) {
    enum { AT_ONCE = 8 };
    const sg_product_layout *of = &p->of;
    _Alignas(LINE_BYTES) T sums[STREAMED_SUMS_BYTES / sizeof(T)];
    int64_t pitch = (w->columns + LANES - 1) / LANES * LANES;
    memset(sums, 0, (size_t)(w->rows * pitch) * sizeof(T));
    for (int64_t at = 0; at < w->depth; at += at + AT_ONCE <= w->depth ? AT_ONCE : 1) {
        const T *b = (const T *)p->b + w->b + at * of->b.row;
        for (int64_t i = 0; i < w->rows; i++) {
            const T *a = (const T *)p->a + w->a + i * of->a.row + at * of->a.column;
            if (at + AT_ONCE <= w->depth)
                NAMED(add_scaled_rows)
            (sums + i * pitch, a, of->a.column, b, of->b.row, w->columns, AT_ONCE);
            else NAMED(add_scaled_rows)(sums + i * pitch, a, of->a.column, b, of->b.row, w->columns,
                                        1);
        }
    }
    for (int64_t i = 0; i < w->rows; i++)
        NAMED(put_row)(p, (T *)p->sums + w->sums + i * of->sums.row, sums + i * pitch, w->columns);
}

// `rows` is a constant, and so is `terms` for all but the last of a column's vectors.
SG_INLINE void NAMED(add_across)(const product *p, const block *w, V *held, int rows, int64_t j,
                                 int64_t at, int64_t terms) {
    const sg_product_layout *of = &p->of;
    sg_vector levels[LANES];
    NAMED(load_across)
    (levels, (const T *)p->b + w->b + j * of->b.column + at, of->b.column, terms, w->columns - j);
#pragma GCC unroll 4
    for (int r = 0; r < rows; r++) {
        const T *a =
            (const T *)p->a + w->a + SG_MIN_OF(r, w->rows - 1) * of->a.row + at * of->a.column;
#pragma GCC unroll 16
        for (int64_t i = 0; i < LANES; i++, a += of->a.column)
            if (i < terms)
                held[r] = NAMED(add_product)(NAMED(in_every_lane)(*a), (V)levels[i], held[r]);
    }
}

SG_INLINE void NAMED(stream_rows_across)(const product *p, const block *w, int rows) {
    for (int64_t j = 0; j < w->columns; j += LANES) {
        V held[MOST_STREAMED_ROWS] = {0};
        int64_t at = 0;
        for (; at + LANES <= w->depth; at += LANES)
            NAMED(add_across)(p, w, held, rows, j, at, LANES);
        if (at < w->depth)
            NAMED(add_across)(p, w, held, rows, j, at, w->depth - at);
        T *sums = (T *)p->sums + w->sums + j * p->of.sums.column;
#pragma GCC unroll 4
        for (int r = 0; r < rows; r++)
            if (r < w->rows)
                NAMED(put)(p, sums + r * p->of.sums.row, held[r], w->columns - j);
    }
}

static void NAMED(chain)(const void *context, size_t first, size_t end, int thread) {
    const product *p = context;
    for (block w = block_at(p, first); first < end; first++, advance(p, &w)) {
        if (!p->is_streamed)
            NAMED(multiply_in_tiles)(p, &w, thread);
        else if (p->of.b.column == 1)
            NAMED(stream_along)(p, &w);
        else if (w.rows == 1)
            NAMED(stream_rows_across)(p, &w, 1);
        else
            NAMED(stream_rows_across)(p, &w, MOST_STREAMED_ROWS);
    }
}

// Products with a vector

SG_INLINE T NAMED(fold_lanes)(V *held) {
#pragma GCC unroll 4
    for (int64_t half = FOLDED_LANES / LANES / 2; half; half /= 2)
        for (int64_t v = 0; v < half; v++)
            held[v] += held[v + half];
    V sums = held[0];
#pragma GCC unroll 4
    for (int64_t half = LANES / 2; half; half /= 2) {
        sg_vector low = (sg_vector)sums, high = low;
        sg_exchange_blocks(&low, &high, (size_t)half * sizeof(T));
        sums = (V)low + (V)high;
    }
    return sums[0];
}

static inline T NAMED(fold_one)(const T *a, const T *b, int64_t depth) {
    V held[FOLDED_LANES / LANES] = {0};
    int64_t at = 0;
    for (; at + FOLDED_LANES <= depth; at += FOLDED_LANES)
#pragma GCC unroll 16
        for (int64_t v = 0; v < FOLDED_LANES / LANES; v++)
            held[v] =
                NAMED(add_product)(((const V *)(a + at))[v], ((const V *)(b + at))[v], held[v]);
            // Past the end, a reads as 0 and b as -0. Their product changes no sum.
#pragma GCC unroll 16
    for (int64_t v = 0; v < FOLDED_LANES / LANES; v++, at += LANES) {
        if (at >= depth)
            continue;
        V negated = -NAMED(load)(b + at, depth - at);
        V factor = -NAMED(load)((const T *)&negated, depth - at);
        held[v] = NAMED(add_product)(NAMED(load)(a + at, depth - at), factor, held[v]);
    }
    return NAMED(fold_lanes)(held);
}

static const T *NAMED(in_a_row)(T *spare, const T *from, int64_t step, int64_t count) {
    for (int64_t i = 0; step != 1 && i < count; i++)
        spare[i] = from[i * step];
    return step == 1 ? from : spare;
}

static void NAMED(fold_along)(const product *p, const block *w) {
    T spare_a[SG_FOLDED_PIECE], spare_b[SG_FOLDED_PIECE];
    const T *b = NAMED(in_a_row)(spare_b, (const T *)p->b + w->b, p->of.b.row, w->depth);
    for (int64_t i = 0; i < w->rows; i++) {
        const T *a = NAMED(in_a_row)(spare_a, (const T *)p->a + w->a + i * p->of.a.row,
                                     p->of.a.column, w->depth);
        NAMED(put_one)
        (p, (T *)p->sums + w->sums + i * p->of.sums.row, NAMED(fold_one)(a, b, w->depth));
    }
}

// For a matrix whose columns lie in a row in memory. Each lane of the order has a row of sums.
static void NAMED(fold_across)(const product *p, const block *w) {
    enum { AT_ONCE = 4, ROUND = AT_ONCE * FOLDED_LANES };
    _Alignas(LINE_BYTES) T sums[FOLDED_BLOCK_BYTES / sizeof(T) * FOLDED_LANES];
    int64_t pitch = (w->rows + LANES - 1) / LANES * LANES, a_step = p->of.a.column,
            b_step = p->of.b.row;
    memset(sums, 0, (size_t)(FOLDED_LANES * pitch) * sizeof(T));
    const T *a = (const T *)p->a + w->a, *b = (const T *)p->b + w->b;
    int64_t at = 0;
    for (; at + ROUND <= w->depth; at += ROUND)
        for (int64_t term = at; term < at + FOLDED_LANES; term++)
            NAMED(add_scaled_rows)
    (sums + term % FOLDED_LANES * pitch, b + term * b_step, FOLDED_LANES * b_step,
     a + term * a_step, FOLDED_LANES * a_step, w->rows, AT_ONCE);
    for (; at < w->depth; at++)
        NAMED(add_scaled_rows)
    (sums + at % FOLDED_LANES * pitch, b + at * b_step, 0, a + at * a_step, 0, w->rows, 1);
    for (int64_t half = FOLDED_LANES / 2 * pitch; half >= pitch; half /= 2)
        for (int64_t i = 0; i < half; i += LANES)
            *(V *)(sums + i) += *(V *)(sums + half + i);
    for (int64_t i = 0; i < w->rows; i++)
        NAMED(put_one)(p, (T *)p->sums + w->sums + i * p->of.sums.row, sums[i]);
}

static void NAMED(fold)(const void *context, size_t first, size_t end, int thread) {
    (void)thread;
    const product *p = context;
    for (block w = block_at(p, first); first < end; first++, advance(p, &w))
        (p->of.a.row == 1 && p->of.m > 1 ? NAMED(fold_across) : NAMED(fold_along))(p, &w);
}

// Adding pieces

static void NAMED(add_groups)(const void *context, size_t first, size_t end, int thread) {
    (void)thread;
    const product *p = context;
    const sg_product_layout *of = &p->of;
    int64_t rows = p->matrices * of->m, layer_step = of->piece_step / p->matrices;
    for (int64_t row = (int64_t)first; row < (int64_t)end; row++) {
        int64_t start = row / rows * SG_PIECES_IN_GROUP,
                count = SG_MIN_OF(of->k - start, SG_PIECES_IN_GROUP);
        const T *pieces = (const T *)p->a + (start * rows + row % rows) * of->n;
        T *sums = (T *)p->sums + row / of->m * layer_step + row % of->m * of->sums.row;
        for (int64_t j = 0; j < of->n; j += LANES) {
            V sum = NAMED(load)(pieces + j, of->n - j);
            for (int64_t number = 1; number < count; number++)
                sum += NAMED(load)(pieces + number * rows * of->n + j, of->n - j);
            NAMED(put)(p, sums + j * of->sums.column, sum, of->n - j);
        }
    }
}

#undef LANES
#undef STRIP
#undef V
#undef TILE_OF
#undef TILE_NAME
#undef EACH_WIDTH
#undef EACH_SIZE
#undef T
#undef MULTIPLY_ADD
#undef VECTOR_MULTIPLY_ADD
#undef NAMED
