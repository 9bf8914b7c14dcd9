// Views: arrays that share another's storage. Each function evaluates its array first.
#pragma once

#include "array/array.h"

// An array of structs as one of unsigned words, with one more axis. Numbers stay as they are.
sg_array *sg_as_words(sg_array *array);
