# Writes the files in TEXTS to OUTPUT as C, for core/support/embedded.h.

foreach(path ${TEXTS})
  string(REGEX REPLACE "^(shaders/builtins)/.*" "\\1" name ${path})
  string(MAKE_C_IDENTIFIER ${name} id)
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(APPEND bytes_${id} "${bytes}\n")
  list(APPEND names ${name})
endforeach()
list(REMOVE_DUPLICATES names)

foreach(name ${names})
  string(MAKE_C_IDENTIFIER ${name} id)
  string(APPEND arrays "static const unsigned char ${id}[] = {\n${bytes_${id}}0};\n")
  string(APPEND lookups "    if (strcmp(path, \"${name}\") == 0)\n        return (const char *)${id};\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"support/embedded.h\"\n#include <string.h>\n${arrays}\n"
                     "const char *sg_embedded(const char *path) {\n${lookups}    return NULL;\n}\n")
