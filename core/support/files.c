#include "support/files.h"

#include "support/frame.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>

const char *sg_join_path(const char *folder, const char *name) {
    return sg_format("%s%c%s", folder, *sg_system.separators, name);
}

static void close_file(void *file) {
    fclose(file);
}

// It is closed at once, as Windows cannot remove or replace a file that is open.
typedef struct {
    FILE *file;
    size_t limit;
    sg_text content;
    int failure;
} reading;

static void read_to_end(void *context) {
    reading *r = context;
    char piece[16384];
    size_t count;
    do {
        count = fread(piece, 1, sizeof piece, r->file);
        r->failure = ferror(r->file) ? errno : r->content.length + count > r->limit ? EFBIG : 0;
        sg_text_put(&r->content, piece, count);
    } while (!r->failure && count == sizeof piece);
}

char *sg_read_file(const char *path, size_t limit, size_t *size) {
    reading r = {.file = sg_open_file(path, SG_READ_FILE), .limit = limit};
    if (!r.file)
        return NULL;
    bool has_memory = sg_try(read_to_end, &r);
    fclose(r.file);
    if (!has_memory)
        sg_raise_again();
    *size = r.content.length;
    errno = r.failure;
    return r.failure ? NULL : r.content.data;
}

FILE *sg_open_regular_file(const char *path, uint64_t *size) {
    sg_file_facts facts;
    if (!sg_examine_file(path, &facts))
        return NULL;
    errno = facts.kind == SG_FOLDER ? EISDIR : ESPIPE;
    FILE *file = facts.kind == SG_REGULAR_FILE ? sg_open_file(path, SG_READ_FILE) : NULL;
    if (!file)
        return NULL;
    sg_defer(close_file, file);
    int64_t end = sg_seek_file(file, 0, SEEK_END); // as the path may name another file by now
    *size = (uint64_t)end;
    return end < 0 ? NULL : file;
}

static bool write_and_close(FILE *file, const void *data, size_t size) {
    bool is_whole = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

static bool give_up(const char *draft) {
    int cause = errno;
    sg_remove_file(draft);
    errno = cause;
    return false;
}

const char *sg_draft_name(const char *path) {
    return sg_format("%s.%06x", path, (unsigned)sg_random_bits() & 0xffffff);
}

bool sg_write_new_file(const char *path, sg_file_use use, const void *data, size_t size) {
    FILE *file = sg_open_file(path, use);
    return file && (write_and_close(file, data, size) || give_up(path));
}

bool sg_publish_draft(const char *draft, const char *path) {
    return sg_rename_file(draft, path) || give_up(draft);
}

// A link is followed, and a device or a pipe is written as it is.
bool sg_replace_file(const char *path, const void *data, size_t size) {
    sg_file_facts old;
    const char *resolved = sg_resolve_links(path);
    bool exists = resolved && sg_examine_file(resolved, &old);
    if (exists && (old.kind != SG_REGULAR_FILE || !sg_may_write(resolved))) {
        FILE *file = sg_open_file(path, SG_WRITE_FILE);
        return file && write_and_close(file, data, size);
    }
    const char *target = exists ? resolved : path, *draft = sg_draft_name(target);
    if (!sg_write_new_file(draft, SG_NEW_FILE, data, size))
        return false;
    if (exists && !sg_copy_permissions(target, draft))
        return give_up(draft);
    return sg_publish_draft(draft, target);
}

void sg_make_private_folders(const char *path) {
    sg_file_facts facts;
    if (sg_examine_file(path, &facts))
        return;
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, sg_system.separators);
        sg_make_private_folder(sg_copy(sg_scratch(), path, (size_t)(end - path)));
    }
}

void sg_raise_for_file(const char *verb, const char *path) {
    int cause = errno;
    sg_raise_at(cause == ENOENT ? SG_NO_FILE_ERROR : SG_FILE_ERROR, cause, 0,
                sg_format("cannot %s %s: %s", verb, path, strerror(cause)));
}
