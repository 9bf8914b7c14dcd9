# Builds against an installed seengpu: give its folder as CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.18)
project(frames C)

find_package(Lua 5.4 EXACT REQUIRED)
find_path(SEENGPU_LUA_INCLUDE seen_gpu_lua.h PATH_SUFFIXES share/lua/5.4/seengpu REQUIRED)

add_executable(frames frames.c)
target_include_directories(frames PRIVATE ${LUA_INCLUDE_DIR} ${SEENGPU_LUA_INCLUDE})
target_link_libraries(frames PRIVATE ${LUA_LIBRARIES})
# The module takes Lua's functions from the program.
set_target_properties(frames PROPERTIES ENABLE_EXPORTS ON)
