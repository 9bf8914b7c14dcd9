// Matrix products in the orders of shaders/matmul.seen, included by routine_matmul.c once for each
// element type, with these defined: T, MULTIPLY_ADD(a, b, sum), and NAMED(name), which makes a name
// for that type. VECTOR_MULTIPLY_ADD does the same for whole vectors, where one instruction can.

#define LANES (VECTOR_BYTES / sizeof(T))
#define STRIP (2 * LANES) // the columns of a tile

typedef T NAMED(vector) __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(T)), may_alias));

static inline NAMED(vector)
    NAMED(add_product)(NAMED(vector) a, NAMED(vector) b, NAMED(vector) sum) {
#ifdef VECTOR_MULTIPLY_ADD
    return VECTOR_MULTIPLY_ADD(a, b, sum);
#else
    for (size_t i = 0; i < LANES; i++)
        sum[i] = MULTIPLY_ADD(a[i], b[i], sum[i]);
    return sum;
#endif
}

// Carries a tile's sums, which stay in registers, through `depth` more terms.
static void NAMED(multiply_tile)(const T *a, const T *strip, size_t depth, T *sums, size_t pitch,
                                 bool is_first) {
    NAMED(vector) held[TILE_ROWS][2], zero = {0};
#pragma GCC unroll 16
    for (size_t r = 0; r < TILE_ROWS; r++) {
        held[r][0] = is_first ? zero : *(NAMED(vector) *)(sums + r * pitch);
        held[r][1] = is_first ? zero : *(NAMED(vector) *)(sums + r * pitch + LANES);
    }
#pragma GCC unroll 2
    for (size_t at = 0; at < depth; at++, strip += STRIP) {
        const NAMED(vector) *b = (const NAMED(vector) *)strip;
#pragma GCC unroll 16
        for (size_t r = 0; r < TILE_ROWS; r++) {
            NAMED(vector) factor = a[r * A_PITCH + at] - zero; // in every lane
            held[r][0] = NAMED(add_product)(factor, b[0], held[r][0]);
            held[r][1] = NAMED(add_product)(factor, b[1], held[r][1]);
        }
    }
#pragma GCC unroll 16
    for (size_t r = 0; r < TILE_ROWS; r++) {
        *(NAMED(vector) *)(sums + r * pitch) = held[r][0];
        *(NAMED(vector) *)(sums + r * pitch + LANES) = held[r][1];
    }
}

static void NAMED(copy_rows)(T *to, size_t to_pitch, const T *from, size_t from_pitch, size_t rows,
                             size_t columns) {
    for (size_t r = 0; r < rows; r++)
        memcpy(to + r * to_pitch, from + r * from_pitch, columns * sizeof(T));
}

// Lays out a panel of b as strips, each of which the tiles read from end to end.
static void NAMED(pack_strips)(T *restrict strips, const T *restrict b, size_t pitch, size_t depth,
                               size_t columns) {
    size_t whole = columns / STRIP * STRIP;
    for (size_t at = 0; at < depth; at++, b += pitch) {
        for (size_t j = 0; j < whole; j += STRIP)
            memcpy(strips + j * depth + at * STRIP, b + j, STRIP * sizeof(T));
        for (size_t j = 0; whole < columns && j < STRIP; j++)
            strips[whole * depth + at * STRIP + j] = whole + j < columns ? b[whole + j] : 0;
    }
}

static void NAMED(multiply_rows)(const T *a, const T *strips, size_t depth, T *sums, size_t pitch,
                                 size_t rows, size_t columns, bool is_first) {
    for (size_t j = 0; j < columns; j += STRIP) {
        size_t width = SG_MIN_OF(columns - j, STRIP);
        if (rows == TILE_ROWS && width == STRIP) {
            NAMED(multiply_tile)(a, strips + j * depth, depth, sums + j, pitch, is_first);
            continue;
        }
        T edge[TILE_ROWS * STRIP] = {0};
        NAMED(copy_rows)(edge, STRIP, sums + j, pitch, is_first ? 0 : rows, width);
        NAMED(multiply_tile)(a, strips + j * depth, depth, edge, STRIP, is_first);
        NAMED(copy_rows)(sums + j, pitch, edge, STRIP, rows, width);
    }
}

static void NAMED(multiply_in_tiles)(const product *p, block w, int thread) {
    T *strips = (T *)(p->memory + (size_t)thread * p->thread_bytes), a[TILE_ROWS * A_PITCH];
    for (size_t done = 0; done < w.depth && !sg_routine_is_stopped(); done += PANEL_DEPTH) {
        size_t depth = SG_MIN_OF(w.depth - done, PANEL_DEPTH);
        NAMED(pack_strips)(strips, (const T *)p->b + w.b + done * p->n, p->n, depth, w.columns);
        for (size_t i = 0; i < w.rows; i += TILE_ROWS) {
            size_t rows = SG_MIN_OF(w.rows - i, TILE_ROWS);
            NAMED(copy_rows)
            (a, A_PITCH, (const T *)p->a + w.a + i * p->k + done, p->k, rows, depth);
            for (size_t r = rows; r < TILE_ROWS; r++)
                memset(a + r * A_PITCH, 0, depth * sizeof(T));
            NAMED(multiply_rows)
            (a, strips, depth, (T *)p->out + w.out + i * p->n, p->n, rows, w.columns, !done);
        }
    }
}

static void NAMED(multiply_plainly)(const product *p, block w) {
    for (size_t i = 0; i < w.rows; i++) {
        const T *a = (const T *)p->a + w.a + i * p->k, *restrict b = (const T *)p->b + w.b;
        T *restrict sums = (T *)p->out + w.out + i * p->n;
        for (size_t j = 0; j < w.columns; j++)
            sums[j] = MULTIPLY_ADD(a[0], b[j], (T)0);
        for (size_t at = 1; at < w.depth; at++) {
            T factor = a[at];
            b += p->n;
            for (size_t j = 0; j < w.columns; j++)
                sums[j] = MULTIPLY_ADD(factor, b[j], sums[j]);
        }
    }
}

static void NAMED(chain)(const void *context, size_t first, size_t end, int thread) {
    const product *p = context;
    for (size_t number = first; number < end; number++) {
        if (p->memory)
            NAMED(multiply_in_tiles)(p, block_at(p, number), thread);
        else
            NAMED(multiply_plainly)(p, block_at(p, number));
    }
}

static T NAMED(fold_one)(const T *a, const T *b, size_t depth) {
    NAMED(vector) held[FOLDED_LANES / LANES] = {0};
    size_t at = 0;
    for (; at + FOLDED_LANES <= depth; at += FOLDED_LANES)
        for (size_t v = 0; v < FOLDED_LANES / LANES; v++)
            held[v] = NAMED(add_product)(((const NAMED(vector) *)(a + at))[v],
                                         ((const NAMED(vector) *)(b + at))[v], held[v]);
    T sums[FOLDED_LANES];
    memcpy(sums, held, sizeof sums);
    for (size_t i = 0; at + i < depth; i++)
        sums[i] = MULTIPLY_ADD(a[at + i], b[at + i], sums[i]);
#pragma GCC unroll 5
    for (size_t half = FOLDED_LANES / 2; half; half /= 2)
        for (size_t i = 0; i < half; i++)
            sums[i] += sums[i + half];
    return sums[0];
}

static void NAMED(fold)(const void *context, size_t first, size_t end, int thread) {
    (void)thread;
    const product *p = context;
    for (size_t number = first; number < end; number++) {
        block w = block_at(p, number);
        for (size_t i = 0; i < w.rows; i++)
            ((T *)p->out)[w.out + i] =
                NAMED(fold_one)((const T *)p->a + w.a + i * p->k, (const T *)p->b + w.b, w.depth);
    }
}

static void NAMED(add_groups)(const void *context, size_t first, size_t end, int thread) {
    (void)thread;
    const sg_launch *launch = context;
    size_t size = launch->arguments[0], count = launch->arguments[1], group = launch->arguments[2];
    const T *restrict pieces = sg_buffer(launch, 0);
    T *restrict sums = sg_buffer(launch, 1);
    for (size_t width; first < end; first += width) {
        size_t start = first / size * group, offset = first % size;
        width = SG_MIN_OF(SG_MIN_OF(end - first, size - offset), 4096);
        memcpy(sums + first, pieces + start * size + offset, width * sizeof(T));
        for (size_t number = start + 1; number < SG_MIN_OF(start + group, count); number++)
            for (size_t i = 0; i < width; i++)
                sums[first + i] += pieces[number * size + offset + i];
    }
}

#undef LANES
#undef STRIP
#undef T
#undef MULTIPLY_ADD
#undef VECTOR_MULTIPLY_ADD
#undef NAMED
