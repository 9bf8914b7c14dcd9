// The latest launches: what ran, where, and why there.
#pragma once

#include "support/value.h"

void sg_report_add(const char *op, const char *backend, uint64_t length, const char *reason);
sg_value sg_report(bool clear); // oldest first
