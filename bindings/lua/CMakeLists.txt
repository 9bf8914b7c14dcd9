# The module takes Lua's functions from the program that loads it, so it needs only the headers.
find_path(LUA_INCDIR lua.h PATH_SUFFIXES lua5.4 lua-5.4 lua54 lua REQUIRED)
set(SEENGPU_LUA_LIBDIR lib/lua/5.4 CACHE STRING "Where to install the Lua module's library")
set(SEENGPU_LUA_DIR share/lua/5.4 CACHE STRING "Where to install the Lua module's source")

file(GLOB sources CONFIGURE_DEPENDS extension/*.c)
add_library(seengpu_lua MODULE ${sources})
target_include_directories(seengpu_lua SYSTEM PRIVATE ${LUA_INCDIR})
set_target_properties(seengpu_lua PROPERTIES PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY seengpu)
seengpu_finish_module(seengpu_lua)

install(TARGETS seengpu_lua DESTINATION ${SEENGPU_LUA_LIBDIR}/seengpu COMPONENT lua)
install(DIRECTORY seengpu DESTINATION ${SEENGPU_LUA_DIR} COMPONENT lua FILES_MATCHING PATTERN *.lua)
install(FILES include/seen_gpu_lua.h ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICE DESTINATION ${SEENGPU_LUA_DIR}/seengpu COMPONENT lua)
