#include "emit/sections.h"

#include "support/embedded.h"

#include <string.h>

bool sg_is_first_need(sg_sections *sections, const char *name) {
    if (sg_table_get(&sections->written, name, strlen(name)))
        return false;
    sg_table_set(&sections->written, sg_scratch(), name, strlen(name), sections);
    return true;
}

// Gives the place just after the section's name, or NULL.
static const char *find_in(const char *file, const char *name) {
    const char *at = sg_embedded(file), *title = sg_format("\n//# %s", name);
    while ((at = strstr(at, title))) {
        at += strlen(title);
        if (*at == ' ' || *at == '\n')
            break;
    }
    return at;
}

void sg_need_section(sg_sections *sections, const char *name, sg_dtype dtype) {
    const char *at = find_in(sections->files[0], name);
    at = at ? at : find_in(sections->files[1], name);
    SG_ASSERT(at);
    const char *end = strstr(at, "\n//#");
    end = end ? end : at + strlen(at);
    const char *type = memchr(at, '$', (size_t)(end - at))
                           ? sections->placeholder(sections->context, 'T', dtype)
                           : "";
    if (!sg_is_first_need(sections, sg_format("%s %s", name, type)))
        return;
    for (size_t length; *at == ' '; at += length) {
        length = strcspn(++at, " \n");
        sg_need_section(sections, sg_copy(sg_scratch(), at, length), dtype);
    }
    for (const char *mark; (mark = memchr(at, '$', (size_t)(end - at))); at = mark + 2)
        sg_text_add(&sections->text, "%.*s%s", (int)(mark - at), at,
                    sections->placeholder(sections->context, mark[1], dtype));
    sg_text_put(&sections->text, at, (size_t)(end - at));
}
