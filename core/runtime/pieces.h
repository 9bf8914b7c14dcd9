// Running a launch a few workgroups at a time. Systems reset a GPU that one submission keeps busy
// for too long, and a launch's arrays may not fit on it all at once.
#pragma once

#include "runtime/pace.h"
#include "runtime/windows.h"

bool sg_takes_too_long(const sg_launch *launch, const sg_device *device, sg_forecast forecast);

// Its buffers are on the device, unless there are `windows` onto the host's. It waits, parked.
void sg_run_in_pieces(const sg_launch *launch, const sg_device *device, sg_windows *windows);
