# The module takes Lua's functions from the program that loads it, so it needs only the headers.
# On Windows it takes them from Lua's DLL.
find_path(LUA_INCDIR lua.h PATH_SUFFIXES lua5.4 lua-5.4 lua54 lua REQUIRED)
set(SEENGPU_LUA_LIBDIR lib/lua/5.4 CACHE STRING "Where to install the Lua module's library")
set(SEENGPU_LUA_DIR share/lua/5.4 CACHE STRING "Where to install the Lua module's source")

file(GLOB sources CONFIGURE_DEPENDS extension/*.c)
add_library(seengpu_lua MODULE ${sources})
target_include_directories(seengpu_lua SYSTEM PRIVATE ${LUA_INCDIR})
set_target_properties(seengpu_lua PROPERTIES PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY seengpu)
target_compile_definitions(seengpu_lua PRIVATE "SG_EXPORTED=${export_attribute}")
target_link_options(seengpu_lua PRIVATE ${host_link_options})
seengpu_finish_module(seengpu_lua)
if(WIN32)
  find_library(LUA_LIBRARY NAMES lua54 lua5.4 lua HINTS ${LUA_LIBDIR} REQUIRED)
  target_link_libraries(seengpu_lua PRIVATE ${LUA_LIBRARY})
endif()

install(TARGETS seengpu_lua DESTINATION ${SEENGPU_LUA_LIBDIR}/seengpu COMPONENT lua)
install(DIRECTORY seengpu DESTINATION ${SEENGPU_LUA_DIR} COMPONENT lua FILES_MATCHING PATTERN *.lua)
install(FILES include/seen_gpu_lua.h ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICE DESTINATION ${SEENGPU_LUA_DIR}/seengpu COMPONENT lua)
