#include "support/cache.h"

#include "support/os.h"
#include "support/settings.h"
#include "support/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".seengpu"

enum { FORMAT_VERSION = 1, LARGEST_ENTRY = 256 << 20, KEY_DIGITS = 32 };

typedef struct {
    uint64_t version, size;
    sg_uint128 checksum; // of the key and the bytes that follow
} entry_header;

static const char *cache_folder(void) {
    const char *chosen = sg_setting_text(SG_SETTING_CACHE_DIR);
    const char *xdg = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (chosen && *chosen)
        return chosen;
    if (xdg && *xdg == '/')
        return sg_format("%s/seengpu", xdg);
    return home && *home ? sg_format("%s/.cache/seengpu", home) : NULL;
}

static const char *entry_path(const char *folder, sg_uint128 key) {
    return sg_format("%s/%016" PRIx64 "%016" PRIx64 SUFFIX, folder, (uint64_t)(key >> 64),
                     (uint64_t)key);
}

const void *sg_cache_get(sg_uint128 key, size_t *size) {
    const char *folder = cache_folder();
    if (!folder)
        return NULL;
    const char *path = entry_path(folder, key);
    size_t file_size;
    const entry_header *header = (const void *)sg_read_file(path, LARGEST_ENTRY, &file_size);
    if (!header || file_size < sizeof *header || header->version != FORMAT_VERSION ||
        header->size != file_size - sizeof *header ||
        header->checksum != sg_digest(key, header + 1, header->size))
        return NULL;
    utimensat(AT_FDCWD, path, NULL, 0); // the least recently used entries go first
    *size = header->size;
    return header + 1;
}

static void make_folders(const char *folder) {
    char *path = sg_copy(sg_scratch(), folder, strlen(folder));
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    mkdir(path, 0700);
}

typedef struct {
    const char *name;
    int64_t size;
    double used_at;
} listed_entry;

static int compare_use(const void *a, const void *b) {
    double first = ((const listed_entry *)a)->used_at, second = ((const listed_entry *)b)->used_at;
    return (first > second) - (first < second);
}

// The folder may be the user's own, so only names of our making are ever removed.
static bool is_ours(const char *name) {
    return strspn(name, "0123456789abcdef") == KEY_DIGITS &&
           strncmp(name + KEY_DIGITS, SUFFIX, strlen(SUFFIX)) == 0;
}

static void close_listing(void *listing) {
    closedir(listing);
}

static void trim(const char *folder, int64_t cap) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    sg_defer(close_listing, listing);
    SG_LIST(listed_entry) entries = {0};
    int64_t total = 0;
    struct stat facts;
    for (struct dirent *file; (file = readdir(listing));) {
        if (!is_ours(file->d_name) || fstatat(dirfd(listing), file->d_name, &facts, 0) != 0)
            continue;
        double used_at = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec * 1e-9;
        SG_PUSH(sg_scratch(), entries, {sg_format("%s", file->d_name), facts.st_size, used_at});
        total += facts.st_size;
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof entries.items[0], compare_use);
    for (uint32_t i = 0; i < entries.count && total > cap; i++) {
        unlinkat(dirfd(listing), entries.items[i].name, 0);
        total -= entries.items[i].size;
    }
}

// Listing the folder is slow, so it is done at a process's first write and then each time that a
// sixteenth of the cap has been written.
static void keep_within_cap(const char *folder, size_t written) {
    static int64_t written_since_trim = -1;
    int64_t cap = sg_setting(SG_SETTING_CACHE_SIZE);
    if (written_since_trim >= 0 && (written_since_trim += (int64_t)written) < cap / 16)
        return;
    written_since_trim = 0;
    trim(folder, cap - cap / 16);
}

void sg_cache_put(sg_uint128 key, const void *data, size_t size) {
    const char *folder = cache_folder();
    if (!folder)
        return;
    make_folders(folder);
    const char *path = entry_path(folder, key);
    sg_text draft = {0};
    sg_text_add(&draft, "%s.XXXXXX", path);
    int file = mkostemp(draft.data, O_CLOEXEC);
    if (file < 0)
        return;
    entry_header header = {FORMAT_VERSION, size, sg_digest(key, data, size)};
    bool whole = write(file, &header, sizeof header) == sizeof header &&
                 write(file, data, size) == (ssize_t)size;
    if (close(file) != 0 || !whole || rename(draft.data, path) != 0)
        unlink(draft.data);
    keep_within_cap(folder, sizeof header + size);
}
