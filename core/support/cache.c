#include "support/cache.h"

#include "support/os.h"
#include "support/settings.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".seengpu"
#define CODE_FOLDER "native"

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

static const char *expect_cache_folder(void) {
    const char *folder = cache_folder();
    if (!folder)
        sg_raise(SG_FILE_ERROR, "there is no cache folder; set HOME or cache_dir");
    return folder;
}

static const char *entry_path(const char *folder, sg_uint128 key) {
    return sg_format("%s/%016" PRIx64 "%016" PRIx64 SUFFIX, folder, (uint64_t)(key >> 64),
                     (uint64_t)key);
}

static bool is_whole(const char *path, sg_uint128 key, const entry_header *header, const void *data,
                     size_t size) {
    if (header->version != FORMAT_VERSION || header->size != size ||
        header->checksum != sg_digest(key, data, size))
        return false;
    utimensat(AT_FDCWD, path, NULL, 0); // the least recently used entries go first
    return true;
}

const void *sg_cache_get(sg_uint128 key, size_t *size) {
    const char *folder = cache_folder();
    if (!folder)
        return NULL;
    const char *path = entry_path(folder, key);
    size_t file_size;
    const entry_header *header = (const void *)sg_read_file(path, LARGEST_ENTRY, &file_size);
    if (!header || file_size < sizeof *header ||
        !is_whole(path, key, header, header + 1, file_size - sizeof *header))
        return NULL;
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
    const char *path;
    int64_t size;
    double used_at;
} listed_entry;

static int compare_use(const void *a, const void *b) {
    double first = ((const listed_entry *)a)->used_at, second = ((const listed_entry *)b)->used_at;
    return (first > second) - (first < second);
}

// The folder may be the user's own, so only names of our making are ever removed.
static bool is_ours(const char *name) {
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS ||
        strncmp(name + KEY_DIGITS, SUFFIX, strlen(SUFFIX)) != 0)
        return false;
    const char *rest = name + KEY_DIGITS + strlen(SUFFIX);
    return !*rest || (*rest == '.' && strlen(rest) == strlen(".XXXXXX")); // an entry, or a draft
}

static void close_listing(void *listing) {
    closedir(listing);
}

typedef SG_LIST(listed_entry) entry_list;

// Gives their total size.
static int64_t list_folder(const char *folder, entry_list *entries) {
    DIR *listing = opendir(folder);
    if (!listing)
        return 0;
    sg_defer(close_listing, listing);
    int64_t total = 0;
    struct stat facts;
    for (struct dirent *file; (file = readdir(listing));) {
        if (!is_ours(file->d_name) || fstatat(dirfd(listing), file->d_name, &facts, 0) != 0 ||
            !S_ISREG(facts.st_mode))
            continue;
        double used_at = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec * 1e-9;
        SG_PUSH(sg_scratch(), *entries,
                {sg_format("%s/%s", folder, file->d_name), facts.st_size, used_at});
        total += facts.st_size;
    }
    return total;
}

static int64_t list_entries(const char *folder, entry_list *entries) {
    int64_t total = list_folder(folder, entries);
    return total + list_folder(sg_format("%s/" CODE_FOLDER, folder), entries);
}

sg_value sg_cache_survey(bool clears) {
    const char *folder = expect_cache_folder();
    entry_list entries = {0};
    int64_t total = list_entries(folder, &entries);
    for (uint32_t i = 0; clears && i < entries.count; i++)
        if (unlink(entries.items[i].path) != 0 && errno != ENOENT)
            sg_raise(SG_FILE_ERROR, "%s cannot be removed: %s", entries.items[i].path,
                     strerror(errno));
    sg_value record = sg_record(3);
    sg_record_add(&record, "path", sg_string(folder));
    sg_record_add(&record, "entries", sg_integer(entries.count));
    sg_record_add(&record, "bytes", sg_integer(total));
    return record;
}

static void trim(const char *folder, int64_t cap) {
    entry_list entries = {0};
    int64_t total = list_entries(folder, &entries);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof entries.items[0], compare_use);
    for (uint32_t i = 0; i < entries.count && total > cap; i++) {
        unlink(entries.items[i].path);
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

// The file appears whole or not at all.
static bool publish(const char *path, const void *first, size_t first_size, const void *second,
                    size_t second_size) {
    char *draft = (char *)sg_format("%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_written = write(file, first, first_size) == (ssize_t)first_size &&
                      write(file, second, second_size) == (ssize_t)second_size;
    if (close(file) == 0 && is_written && rename(draft, path) == 0)
        return true;
    unlink(draft);
    return false;
}

void sg_cache_put(sg_uint128 key, const void *data, size_t size) {
    const char *folder = cache_folder();
    if (!folder)
        return;
    make_folders(folder);
    entry_header header = {FORMAT_VERSION, size, sg_digest(key, data, size)};
    publish(entry_path(folder, key), &header, sizeof header, data, size);
    keep_within_cap(folder, sizeof header + size);
}

const char *sg_cache_file(const char *name) {
    return cache_folder() ? sg_format("%s/%s", cache_folder(), name) : NULL;
}

void sg_cache_write_file(const char *name, const void *data, size_t size) {
    make_folders(expect_cache_folder());
    const char *path = sg_cache_file(name);
    if (!publish(path, data, size, "", 0))
        sg_raise(SG_FILE_ERROR, "%s cannot be written: %s", path, strerror(errno));
}

// Code. Its header comes last, where a loader does not look.

// Whoever else could write there, or swap the folder for another, could run code as the user.
static const char *code_folder(void) {
    const char *outer = expect_cache_folder();
    const char *folder = sg_format("%s/" CODE_FOLDER, outer);
    struct stat inside, outside;
    if (lstat(folder, &inside) != 0)
        make_folders(folder);
    if (lstat(folder, &inside) != 0 || stat(outer, &outside) != 0)
        sg_raise(SG_FILE_ERROR, "the cache folder cannot be made: %s", folder);
    bool is_open = (outside.st_mode & S_IWOTH) && !(outside.st_mode & S_ISVTX);
    if (is_open || !S_ISDIR(inside.st_mode) || inside.st_uid != geteuid() ||
        (inside.st_mode & (S_IWGRP | S_IWOTH)))
        sg_raise(SG_FILE_ERROR, "the cache folder is not the user's alone: %s",
                 is_open ? outer : folder);
    return folder;
}

const char *sg_cache_find_code(sg_uint128 key) {
    const char *path = entry_path(code_folder(), key);
    size_t size;
    const char *data = sg_read_file(path, LARGEST_ENTRY, &size);
    entry_header header;
    if (!data || size < sizeof header)
        return NULL;
    size -= sizeof header;
    memcpy(&header, data + size, sizeof header);
    return is_whole(path, key, &header, data, size) ? path : NULL;
}

const char *sg_cache_draft_code(sg_uint128 key) {
    char *draft = (char *)sg_format("%s.XXXXXX", entry_path(code_folder(), key));
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        sg_raise(SG_FILE_ERROR, "the cache folder cannot be written: %s", strerror(errno));
    close(file);
    return draft;
}

const char *sg_cache_publish_code(sg_uint128 key, const char *draft, bool is_bad) {
    size_t size;
    const char *data = is_bad ? NULL : sg_read_file(draft, LARGEST_ENTRY, &size);
    if (!data || !size) {
        unlink(draft);
        return NULL;
    }
    // Beside the draft, as the settings may have changed since. Trimming first spares this entry.
    const char *path = sg_format("%.*s", (int)(strrchr(draft, '.') - draft), draft);
    if (cache_folder())
        keep_within_cap(cache_folder(), size);
    entry_header header = {FORMAT_VERSION, size, sg_digest(key, data, size)};
    unlink(draft);
    if (!publish(path, data, size, &header, sizeof header))
        sg_raise(SG_FILE_ERROR, "the cache folder cannot be written: %s", strerror(errno));
    return path;
}
