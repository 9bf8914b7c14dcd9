// The file is text: a line with the format's version, then lines of "name = value" in any order.
// Unknown names are skipped, so that speeds can be added without a new version.
#include "runtime/tuning.h"

#include "cpu/cpu.h"
#include "runtime/report.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/os.h"
#include "support/settings.h"
#include "support/text.h"
#include "vulkan/vulkan.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILE_NAME "tuning"
#define FIRST_LINE "seengpu tuning "

enum { FORMAT_VERSION = 1, LARGEST_FILE = 64 << 10 };

static const sg_speeds usual_speeds = {
#define X(name, usual) usual,
    SG_SPEEDS(X)
#undef X
};

static struct {
    bool is_loaded, is_tuned;
    const char *folder; // the setting that it was loaded under
    sg_speeds speeds;
    char device[256], problem[400];
} tuning;

static const char *this_cpu(void) {
    return sg_format("%s, %d cores", sg_cpu_simd(), sg_available_cores());
}

static const char *value_of(const char *text, const char *name) {
    const char *start = sg_format("\n%s = ", name), *line = strstr(text, start);
    if (!line || !strchr(line += strlen(start), '\n'))
        sg_raise(SG_FILE_ERROR, "it has no whole line for %s", name);
    return sg_copy(sg_scratch(), line, strcspn(line, "\r\n"));
}

static double speed_of(const char *text, const char *name) {
    const char *digits = value_of(text, name);
    double speed = digits[strspn(digits, "0123456789.e+-")] ? 0 : sg_parse_real(digits);
    if (!(speed > 1e-18 && speed < 1e18))
        sg_raise(SG_FILE_ERROR, "its %s is '%.40s', not a positive number", name, digits);
    return speed;
}

static void read_tuning(void *unused) {
    (void)unused;
    const char *path = sg_cache_file(FILE_NAME);
    size_t size;
    const char *text = path ? sg_read_file(path, LARGEST_FILE, &size) : NULL;
    if (!text && (!path || errno == ENOENT || errno == ENOTDIR))
        return;
    if (!text)
        sg_raise(SG_FILE_ERROR, "it cannot be read (%s)", strerror(errno));
    if (strncmp(text, FIRST_LINE, strlen(FIRST_LINE)) != 0)
        sg_raise(SG_FILE_ERROR, "it is not a tuning file");
    long version = strtol(text + strlen(FIRST_LINE), NULL, 10);
    if (version != FORMAT_VERSION)
        sg_raise(SG_FILE_ERROR, "its format is version %ld, not %d", version, FORMAT_VERSION);
    if (strcmp(value_of(text, "cpu"), this_cpu()) != 0)
        sg_raise(SG_FILE_ERROR, "it is for another CPU (%.60s, not %s)", value_of(text, "cpu"),
                 this_cpu());
    snprintf(tuning.device, sizeof tuning.device, "%s", value_of(text, "device"));
    sg_speeds speeds;
#define X(name, usual) speeds.name = speed_of(text, #name);
    SG_SPEEDS(X)
#undef X
    tuning.speeds = speeds;
    tuning.is_tuned = true;
}

static void ignore_file(const char *problem) {
    snprintf(tuning.problem, sizeof tuning.problem, "%.399s", problem);
    tuning.speeds = usual_speeds;
    tuning.is_tuned = false;
    sg_report_remark("the tuning file is ignored: see info()");
}

// An integrated GPU has the CPU's memory, and about a fifteenth of a discrete one's arithmetic.
static const sg_speeds *speeds_for_device(void) {
    static sg_speeds integrated;
    if (tuning.is_tuned || !sg_vulkan_opened() || !sg_vulkan_opened()->kind->shares_memory)
        return &tuning.speeds;
    integrated = usual_speeds;
    integrated.gpu_bytes_per_second = usual_speeds.cpu_bytes_per_second;
    integrated.gpu_instructions_per_second /= 15;
    integrated.wait_seconds *= 3;
    return &integrated;
}

const sg_speeds *sg_speeds_in_force(void) {
    const char *folder = sg_setting_text(SG_SETTING_CACHE_DIR);
    if (tuning.is_loaded && tuning.folder == folder)
        return speeds_for_device();
    tuning = (__typeof__(tuning)){.is_loaded = true, .folder = folder, .speeds = usual_speeds};
    if (!sg_try(read_tuning, NULL))
        ignore_file(sg_last_error()->message);
    return speeds_for_device();
}

void sg_check_tuned_device(const char *name) {
    sg_speeds_in_force();
    if (tuning.is_tuned && name && strcmp(name, tuning.device) != 0)
        ignore_file(sg_format("it is for another device (%s, not %s)", tuning.device, name));
}

const char *sg_tuning_note(const char *device) {
    tuning.is_loaded = false;
    sg_check_tuned_device(device);
    if (*tuning.problem)
        return sg_format("%s is ignored, as %s; `seengpu tune` replaces it",
                         sg_cache_file(FILE_NAME), tuning.problem);
    return tuning.is_tuned ? sg_format("read from %s", sg_cache_file(FILE_NAME)) : "not tuned";
}

static void add_line(sg_text *text, const char *name, double speed) {
    char digits[SG_NUMBER_TEXT];
    sg_print_real(digits, (float)speed, true);
    sg_text_add(text, "%s = %s\n", name, digits);
}

const char *sg_store_speeds(const sg_speeds *speeds, const char *device) {
    sg_text text = {0};
    sg_text_add(&text, FIRST_LINE "%d\ncpu = %s\ndevice = %s\n", FORMAT_VERSION, this_cpu(),
                device);
#define X(name, usual) add_line(&text, #name, speeds->name);
    SG_SPEEDS(X)
#undef X
    sg_cache_write_file(FILE_NAME, text.data, text.length);
    tuning.is_loaded = false;
    return sg_cache_file(FILE_NAME);
}

sg_value sg_speeds_value(const sg_speeds *speeds) {
    sg_value record = sg_record(sizeof *speeds / sizeof(double));
#define X(name, usual) sg_record_add(&record, #name, sg_real(speeds->name));
    SG_SPEEDS(X)
#undef X
    return record;
}
