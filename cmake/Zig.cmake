# A toolchain file: the Clang and the C libraries that come with Zig, for the system that ZIG_TARGET names.
# They build every wheel, on any machine. See scripts/cross/platforms.sh for the names.

set(ZIG_TARGET $ENV{ZIG_TARGET} CACHE STRING "The system to build for, as Zig names it")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
find_program(ZIG NAMES python-zig zig REQUIRED)

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
if(ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
elseif(ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL true) # CMake asks for one, and no install needs it
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()

# This machine's own headers and libraries are for another system.
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)

set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET})
set(CMAKE_CXX_COMPILER ${ZIG} c++ -target ${ZIG_TARGET})
# Unlike Clang itself, Zig adds debugging information unasked.
set(CMAKE_MODULE_LINKER_FLAGS_INIT -s)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -s)
set(CMAKE_C_FLAGS_INIT -g0)
set(CMAKE_CXX_FLAGS_INIT -g0)
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/ZigRules.cmake)
