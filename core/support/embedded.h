// Text files that the build puts into the library.
#pragma once

// By its path in the source tree. The files of shaders/builtins are one text, under that name.
const char *sg_embedded(const char *path);
