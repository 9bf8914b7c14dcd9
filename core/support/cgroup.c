#include "support/cgroup.h"

#include "support/arena.h"
#include "support/error.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t limit_reader(const char *folder);

static FILE *open_in(const char *folder, const char *name) {
    char path[2 * PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path ? fopen(path, "re")
                                                                                 : NULL;
}

// SEENGPU_TEST_PROC names a folder that stands in for /proc/self.
static FILE *open_own(const char *name) {
    const char *folder = getenv("SEENGPU_TEST_PROC");
    return open_in(folder ? folder : "/proc/self", name);
}

// The file's first or second number. It is 0 for "max", -1 or a missing file.
static uint64_t number_in(const char *folder, const char *name, bool is_second) {
    char line[64] = "", *rest;
    FILE *file = open_in(folder, name);
    if (!file)
        return 0;
    bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    long long number = strtoll(line, &rest, 10);
    number = is_second ? strtoll(rest, NULL, 10) : number;
    return has_line && number > 0 ? (uint64_t)number : 0;
}

static uint64_t cores_for(uint64_t quota, uint64_t period) {
    return quota && period ? sg_divide_up(quota, period) : UINT64_MAX;
}

static uint64_t read_cores(const char *folder) {
    uint64_t in_2 =
        cores_for(number_in(folder, "cpu.max", false), number_in(folder, "cpu.max", true));
    uint64_t in_1 = cores_for(number_in(folder, "cpu.cfs_quota_us", false),
                              number_in(folder, "cpu.cfs_period_us", false));
    return SG_MIN_OF(in_1, in_2);
}

static uint64_t read_memory(const char *folder) {
    uint64_t bytes = number_in(folder, "memory.max", false);
    bytes = bytes ? bytes : number_in(folder, "memory.limit_in_bytes", false);
    return bytes ? bytes : UINT64_MAX;
}

static bool lists(const char *names, const char *name) {
    size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at, name)); at += length)
        if ((at == names || at[-1] == ',') && (!at[length] || at[length] == ','))
            return true;
    return false;
}

// Lines are "number:controllers:path". Version 2's has no controllers, and serves those that no
// other line has.
static bool find_group(const char *controller, char group[PATH_MAX], bool *is_version_1) {
    FILE *file = open_own("cgroup");
    bool is_found = false;
    *is_version_1 = false;
    for (char line[PATH_MAX]; file && !*is_version_1 && fgets(line, sizeof line, file);) {
        char *names = strchr(line, ':'), *path = names ? strchr(++names, ':') : NULL;
        if (!path)
            continue;
        *path++ = 0;
        *is_version_1 = lists(names, controller);
        if (*is_version_1 || !*names) {
            snprintf(group, PATH_MAX, "%.*s", (int)strcspn(path, "\n"), path);
            is_found = true;
        }
    }
    if (file)
        fclose(file);
    return is_found;
}

// A mount shows the groups from `root` down, at `point`.
static uint64_t least_limit(const char *root, const char *point, const char *group,
                            limit_reader *read) {
    size_t hidden = strcmp(root, "/") == 0 ? 0 : strlen(root), top = strlen(point);
    bool is_shown = strncmp(group, root, hidden) == 0 && (!group[hidden] || group[hidden] == '/');
    char folder[2 * PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s", point, is_shown ? group + hidden : "");
    uint64_t least = read(folder);
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = 0;
        uint64_t above = read(folder);
        least = SG_MIN_OF(least, above);
    }
    return least;
}

static uint64_t limit_of(const char *controller, limit_reader *read) {
    char group[PATH_MAX], line[3 * PATH_MAX], root[1024], point[1024], type[16], options[256];
    bool is_version_1;
    FILE *file = find_group(controller, group, &is_version_1) ? open_own("mountinfo") : NULL;
    uint64_t least = UINT64_MAX;
    while (file && fgets(line, sizeof line, file)) {
        const char *rest = strstr(line, " - ");
        if (!rest || sscanf(line, "%*s %*s %*s %1023s %1023s", root, point) != 2 ||
            sscanf(rest, " - %15s %*s %255s", type, options) != 2)
            continue;
        bool is_wanted = is_version_1 ? strcmp(type, "cgroup") == 0 && lists(options, controller)
                                      : strcmp(type, "cgroup2") == 0;
        uint64_t limit = is_wanted ? least_limit(root, point, group, read) : UINT64_MAX;
        least = SG_MIN_OF(least, limit);
    }
    if (file)
        fclose(file);
    return least;
}

uint64_t sg_cgroup_cores(void) {
    return limit_of("cpu", read_cores);
}

uint64_t sg_cgroup_memory(void) {
    return limit_of("memory", read_memory);
}
