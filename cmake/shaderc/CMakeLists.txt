# Builds shaderc for a system that has no package of it, as scripts/cross/build-shaderc.sh does.
# SOURCES holds shaderc, glslang, spirv-tools and, in include/, the headers of SPIR-V and Vulkan.
# It installs a folder that VULKAN_SDK can name.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY) # nothing is linked here
project(seengpu_shaderc LANGUAGES C CXX)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# These sources count on standard headers that newer libraries no longer bring along.
add_compile_options(-w -O2 -fvisibility=hidden -ffunction-sections -fdata-sections
                    "SHELL:-include cstdint" "SHELL:-include algorithm")

set(SPIRV-Headers_SOURCE_DIR ${SOURCES})
set(SPIRV_SKIP_EXECUTABLES ON CACHE BOOL "")
set(SPIRV_SKIP_TESTS ON CACHE BOOL "")
set(SPIRV_WERROR OFF CACHE BOOL "")
set(ENABLE_GLSLANG_BINARIES OFF CACHE BOOL "")
set(ENABLE_CTEST OFF CACHE BOOL "")
set(SHADERC_SKIP_TESTS ON CACHE BOOL "")
set(SHADERC_SKIP_EXAMPLES ON CACHE BOOL "")
set(SHADERC_SKIP_INSTALL ON CACHE BOOL "")
set(SHADERC_SPIRV_TOOLS_DIR ${SOURCES}/spirv-tools CACHE STRING "")
set(SHADERC_GLSLANG_DIR ${SOURCES}/glslang CACHE STRING "")
add_subdirectory(${SOURCES}/shaderc shaderc EXCLUDE_FROM_ALL)

# shaderc refers to the optimiser, which seengpu never runs. It is half of all the code.
target_compile_options(SPIRV-Tools-opt PRIVATE -Oz)
target_precompile_headers(SPIRV-Tools-opt PRIVATE ${SOURCES}/spirv-tools/source/opt/ir_context.h)
target_precompile_headers(SPIRV-Tools-static PRIVATE ${SOURCES}/spirv-tools/source/val/validation_state.h)

set(parts shaderc_util glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV HLSL
          SPIRV-Tools-opt SPIRV-Tools-static)
foreach(part shaderc ${parts})
  list(APPEND objects $<TARGET_OBJECTS:${part}>)
endforeach()
add_library(whole STATIC ${objects})
set_target_properties(whole PROPERTIES OUTPUT_NAME shaderc_combined LINKER_LANGUAGE CXX)

install(TARGETS whole ARCHIVE DESTINATION lib)
install(DIRECTORY ${SOURCES}/include/ ${SOURCES}/shaderc/libshaderc/include/ ${SOURCES}/spirv-tools/include/
        DESTINATION include)
