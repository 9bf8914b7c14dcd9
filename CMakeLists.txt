cmake_minimum_required(VERSION 3.22)

file(STRINGS pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(seengpu VERSION ${version} LANGUAGES C)

option(SEENGPU_C "Build the C library" ON)
option(SEENGPU_PYTHON "Build the Python extension" OFF)
option(SEENGPU_LUA "Build the Lua module" OFF)
option(SEENGPU_WERROR "Treat warnings as errors" OFF)
option(SEENGPU_ASSERTS "Check the core's invariants, as the tests do" ${SEENGPU_WERROR})
option(SEENGPU_LTO "Optimise across files, which takes a fifth off a small call and slows linking" ON)
set(SEENGPU_SANITIZE "" CACHE STRING "What to give -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE SG_VERSION="${PROJECT_VERSION}")
# Contraction would change results. The other two change none, and let loops be vectorised.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math
                    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes
                    $<$<BOOL:${SEENGPU_WERROR}>:-Werror>)
include_directories(core)
if(SEENGPU_ASSERTS OR SEENGPU_SANITIZE)
  add_compile_definitions(SG_CHECK_INVARIANTS)
endif()

if(SEENGPU_SANITIZE)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=${SEENGPU_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SEENGPU_SANITIZE})
elseif(SEENGPU_LTO)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES C)
endif()

include(cmake/Core.cmake)

# A host may unload a module while our threads live, so it is never really unloaded. Nothing of
# shaderc is exported, so it cannot meet another copy in the process.
function(seengpu_finish_module target)
  target_link_libraries(${target} PRIVATE seengpu_core)
  target_link_options(${target} PRIVATE LINKER:-z,nodelete LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endfunction()

if(SEENGPU_C)
  include(cmake/Library.cmake)
endif()
if(SEENGPU_PYTHON)
  add_subdirectory(bindings/python)
endif()
if(SEENGPU_LUA)
  add_subdirectory(bindings/lua)
endif()
if(SEENGPU_SANITIZE)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_subdirectory(tests)
endif()
