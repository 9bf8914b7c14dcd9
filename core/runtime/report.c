#include "runtime/report.h"

#include "support/text.h"

#include <string.h>

enum { ROWS = 256 };

typedef struct {
    char op[64], reason[256];
    const char *backend;
    uint64_t length;
} row;

static row rows[ROWS];
static uint64_t added;
static sg_text remarks; // in the current call's memory

// Cuts between two characters of UTF-8.
static void copy_cut(char *to, size_t size, const char *from) {
    size_t length = strnlen(from, size - 1);
    while (length && (from[length] & 0xc0) == 0x80)
        length--;
    memcpy(to, from, length);
    to[length] = '\0';
}

static void forget_remarks(void *unused) {
    (void)unused;
    remarks = (sg_text){0};
}

void sg_report_remark(const char *remark) {
    if (!*remark || (remarks.data && strstr(remarks.data, remark)))
        return;
    if (!remarks.data)
        sg_defer(forget_remarks, NULL);
    sg_text_add(&remarks, "; %s", remark);
}

void sg_report_add(const char *op, const char *backend, uint64_t length, const char *reason) {
    row *r = &rows[added++ % ROWS];
    copy_cut(r->op, sizeof r->op, op);
    copy_cut(r->reason, sizeof r->reason,
             remarks.data ? sg_format("%s%s", reason, remarks.data) : reason);
    forget_remarks(NULL);
    r->backend = backend;
    r->length = length;
}

sg_value sg_report(bool clear) {
    sg_value list = sg_sequence(SG_MIN_OF(added, ROWS));
    for (size_t i = 0; i < list.count; i++) {
        const row *r = &rows[(added - list.count + i) % ROWS];
        list.items[i] = sg_record(4);
        sg_record_add(&list.items[i], "op", sg_string(r->op));
        sg_record_add(&list.items[i], "backend", sg_string(r->backend));
        sg_record_add(&list.items[i], "length", sg_integer((int64_t)r->length));
        sg_record_add(&list.items[i], "reason", sg_string(r->reason));
    }
    added = clear ? 0 : added;
    return list;
}
