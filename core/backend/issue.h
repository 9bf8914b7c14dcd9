// The last failure of a device that the process survived.
#pragma once

#include "support/value.h"

void sg_note_driver_code(int code); // of the failure that is about to be raised or recorded

// The host is told with an SG_ISSUE notice, whose text is the kind, the code and the note, with a
// space between each.
void sg_record_issue(sg_error_kind kind, const char *failure, const char *outcome);
sg_value sg_last_issue(bool clear);
