#include "backend/issue.h"

#include "support/text.h"

#include <stdio.h>

typedef struct {
    const char *kind;
    int code;
    char note[512];
} issue;

static const issue no_issue = {"ok", 0, ""};
static issue last = {"ok", 0, ""};
static int driver_code;

void sg_note_driver_code(int code) {
    driver_code = code;
}

void sg_record_issue(sg_error_kind kind, const char *failure, const char *outcome) {
    bool is_known = kind == SG_GPU_MEMORY_ERROR || kind == SG_GPU_LOST_ERROR;
    last.kind = sg_error_kind_name(is_known ? kind : SG_GPU_ERROR);
    last.code = driver_code;
    driver_code = 0;
    snprintf(last.note, sizeof last.note, "%.300s; %.200s", failure, outcome);
    sg_notify(SG_ISSUE, sg_format("%s %d %s", last.kind, last.code, last.note));
}

sg_value sg_last_issue(bool clear) {
    sg_value record = sg_record(3);
    sg_record_add(&record, "kind", sg_string(last.kind));
    sg_record_add(&record, "code", sg_integer(last.code));
    sg_record_add(&record, "note", sg_string(last.note));
    if (clear)
        last = no_issue;
    return record;
}
