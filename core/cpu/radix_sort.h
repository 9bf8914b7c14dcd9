// A stable radix sort, included by routine_sort.c once for each kind of item, with these defined:
// ITEM, its unsigned KEY type, KEY_OF(item), and NAMED(name), which makes a name for that kind.
//
// A run too long for the cache is split into buckets of about equal size. A shorter one is sorted
// by its two leading digits, which leaves few ties, and those are then sorted in the same way.

static void NAMED(sort_run)(run r, uint16_t *table);

static void NAMED(insert)(const ITEM *from, ITEM *to, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ITEM item = from[i];
        size_t place = i;
        for (; place && KEY_OF(to[place - 1]) > KEY_OF(item); place--)
            to[place] = to[place - 1];
        to[place] = item;
    }
}

static span NAMED(span_of)(const void *data, size_t first, size_t end) {
    const ITEM *items = data;
    KEY low = (KEY)-1, high = 0;
    for (size_t i = first; i < end; i++) {
        low = SG_MIN_OF(low, KEY_OF(items[i]));
        high = SG_MAX_OF(high, KEY_OF(items[i]));
    }
    return (span){low, high};
}

static inline void NAMED(scatter)(const ITEM *restrict from, ITEM *restrict to, size_t count,
                                  uint32_t *restrict places, KEY low, int shift, KEY mask) {
    counts_to_places(places, (size_t)mask + 1);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        to[places[(KEY_OF(from[i]) - low) >> shift & mask]++] = from[i];
}

// By two digits of `width` bits from bit `shift` up. It is not inlined, to keep its counts out of
// the frames of the recursion.
__attribute__((noinline)) static void NAMED(sort_digits)(run r, KEY low, int shift, int width) {
    uint32_t counts[2 << WIDEST_DIGIT], *upper = counts + ((size_t)1 << width);
    KEY mask = ((KEY)1 << width) - 1;
    const ITEM *items = r.items;
    memset(counts, 0, 2 * sizeof *counts << width);
#pragma GCC unroll 4
    for (size_t i = 0; i < r.count; i++) {
        KEY digits = (KEY_OF(items[i]) - low) >> shift;
        counts[digits & mask]++;
        upper[digits >> width]++;
    }
    NAMED(scatter)(r.items, r.spare, r.count, counts, low, shift, mask);
    NAMED(scatter)(r.spare, r.items, r.count, upper, low, shift + width, mask);
}

static void NAMED(sort_ties)(run r, KEY low, int shift) {
    const ITEM *items = r.items;
    for (size_t i = 1; i < r.count; i++) {
        if (KEY_OF(items[i - 1]) <= KEY_OF(items[i]))
            continue;
        KEY digits = (KEY_OF(items[i]) - low) >> shift;
        size_t first = i - 1;
        while (first && (KEY_OF(items[first - 1]) - low) >> shift == digits)
            first--;
        while (i + 1 < r.count && (KEY_OF(items[i + 1]) - low) >> shift == digits)
            i++;
        NAMED(sort_run)(part_of(r, first, i + 1, sizeof(ITEM)), NULL);
    }
}

static void NAMED(sort_in_cache)(run r, span keys) {
    int bits = bit_length(keys.high - keys.low), most = bit_length(r.count) + SPARE_BITS;
    int width = SG_MIN_OF((SG_MIN_OF(bits, most) + 1) / 2, WIDEST_DIGIT);
    int shift = SG_MAX_OF(bits - 2 * width, 0);
    NAMED(sort_digits)(r, (KEY)keys.low, shift, width);
    if (shift)
        NAMED(sort_ties)((run){r.items, r.spare, r.count, false}, (KEY)keys.low, shift);
}

static void NAMED(sample)(const split *s) {
    const ITEM *items = s->whole.items;
    for (size_t k = 0; k < SAMPLES; k++)
        s->table[(KEY_OF(items[sampled_place(k, s->whole.count)]) - s->low) >> s->shift]++;
}

static void NAMED(count_buckets)(const split *s, size_t first, size_t end,
                                 size_t *restrict counts) {
    const ITEM *items = s->whole.items;
    const uint16_t *table = s->table;
    KEY low = (KEY)s->low;
    int shift = s->shift;
#pragma GCC unroll 4
    for (size_t i = first; i < end; i++)
        counts[table[(KEY_OF(items[i]) - low) >> shift]]++;
}

static void NAMED(fill_buckets)(const split *s, size_t first, size_t end, size_t *restrict places) {
    const ITEM *restrict items = s->whole.items;
    ITEM *restrict spare = s->whole.spare;
    const uint16_t *table = s->table;
    KEY low = (KEY)s->low;
    int shift = s->shift;
#pragma GCC unroll 4
    for (size_t i = first; i < end; i++) {
        ITEM *place = &spare[places[table[(KEY_OF(items[i]) - low) >> shift]]++];
        __builtin_prefetch((char *)place + 64, 1); // no hardware follows so many streams
        *place = items[i];
    }
}

static const sorter NAMED(sorter) = {sizeof(ITEM),         NAMED(span_of),      NAMED(sample),
                                     NAMED(count_buckets), NAMED(fill_buckets), NAMED(sort_run)};

static void NAMED(sort_run)(run r, uint16_t *table) {
    if (r.count <= INSERTED) {
        NAMED(insert)(r.items, r.ends_in_spare ? r.spare : r.items, r.count);
        return;
    }
    span keys = NAMED(span_of)(r.items, 0, r.count);
    if (keys.low != keys.high && r.count > CACHED_BYTES / sizeof(ITEM)) {
        split_alone(&NAMED(sorter), r, keys, table);
        return;
    }
    if (keys.low != keys.high)
        NAMED(sort_in_cache)(r, keys);
    if (r.ends_in_spare)
        memcpy(r.spare, r.items, r.count * sizeof(ITEM));
}

#undef ITEM
#undef KEY
#undef KEY_OF
#undef NAMED
