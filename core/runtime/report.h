// The latest launches: what ran, where, and why there.
#pragma once

#include "support/value.h"

void sg_report_add(const char *op, const char *backend, uint64_t length, const char *reason);
void sg_report_remark(const char *remark); // adds to the reason of this call's next row
sg_value sg_report(bool clear);            // oldest first
