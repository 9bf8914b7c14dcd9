# A project of its own, built against an installed seengpu. See docs/c.md.
cmake_minimum_required(VERSION 3.22)
project(axpy LANGUAGES C)

find_package(seengpu 0.1 REQUIRED)
find_program(GLSLC glslc REQUIRED)

add_custom_command(OUTPUT axpy.spv DEPENDS axpy.comp
                   COMMAND ${GLSLC} ${PROJECT_SOURCE_DIR}/axpy.comp -o axpy.spv)
add_executable(axpy axpy.c axpy.spv)
target_link_libraries(axpy PRIVATE seengpu::seengpu)
