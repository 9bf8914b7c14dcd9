#include "support/origins.h"

#include "support/text.h"

#include <string.h>

const sg_origin *sg_find_origin(sg_origins origins, uint32_t position) {
    uint32_t low = 0, high = origins.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (origins.items[middle].position <= position)
            low = middle;
        else
            high = middle;
    }
    return origins.count ? &origins.items[low] : NULL;
}

// Neighbours mostly have the same file and line, and share one copy.
static const char *copy_unless_same(sg_arena *arena, const char *text, const char *previous) {
    return previous && strcmp(text, previous) == 0 ? previous : sg_copy(arena, text, strlen(text));
}

sg_origins sg_copy_origins(sg_arena *arena, sg_origins origins) {
    if (!origins.count)
        return origins;
    sg_origin *items = sg_copy(arena, origins.items, origins.count * sizeof *items);
    const char *file = NULL, *text = NULL;
    for (uint32_t i = 0; i < origins.count; i++) {
        file = items[i].file = copy_unless_same(arena, items[i].file, file);
        text = items[i].text = copy_unless_same(arena, items[i].text, text);
    }
    return (sg_origins){items, origins.count};
}

const char *sg_line_name(sg_origins origins, uint32_t position, uint32_t line) {
    const sg_origin *origin = sg_find_origin(origins, position);
    return origin ? sg_format("line %d of %s", origin->line, origin->file)
                  : sg_format("line %u", line);
}
