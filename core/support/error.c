#include "support/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local jmp_buf *handler;
static _Thread_local sg_error last;

bool sg_try(void (*body)(void *), void *context) {
    jmp_buf here;
    jmp_buf **volatile current = &handler; // Finding a thread's variable is a call, so do it once.
    jmp_buf *outer = *current;
    if (setjmp(here)) {
        *current = outer;
        return false;
    }
    *current = &here;
    body(context);
    *current = outer;
    return true;
}

void sg_raise_again(void) {
    SG_ASSERT(handler); // Workers never raise.
    longjmp(*handler, 1);
}

void sg_raise_at(sg_error_kind kind, int line, int column, const char *message) {
    last.kind = kind;
    last.line = line;
    last.column = column;
    snprintf(last.message, sizeof last.message, "%s", message);
    sg_raise_again();
}

void sg_raise(sg_error_kind kind, const char *format, ...) {
    char message[sizeof last.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sg_raise_at(kind, 0, 0, message);
}

void sg_fail_assertion(const char *condition, const char *file, int line) {
#ifdef SG_CHECK_INVARIANTS
    fprintf(stderr, "seengpu: %s:%d: the invariant `%s` does not hold\n", file, line, condition);
    abort();
#else
    const char *slash = strrchr(file, '/');
    sg_raise(SG_VALUE_ERROR, "internal error: %s:%d: the invariant `%s` does not hold",
             slash ? slash + 1 : file, line, condition);
#endif
}

const sg_error *sg_last_error(void) {
    return &last;
}

const char *sg_error_kind_name(sg_error_kind kind) {
#define X(id, name) name,
    static const char *const names[] = {SG_ERROR_KINDS(X)};
#undef X
    return names[kind];
}
