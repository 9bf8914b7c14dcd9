# The test programs of a build with SEENGPU_SANITIZE.

if(SEENGPU_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_kernel fuzz/fuzz_kernel.c fuzz/mutate.c)
  target_link_libraries(fuzz_kernel PRIVATE seengpu_core -fsanitize=fuzzer)
  add_executable(fuzz_npy fuzz/fuzz_npy.c)
  target_link_libraries(fuzz_npy PRIVATE seengpu_core -fsanitize=fuzzer)
else()
  add_executable(launch_test c/launch_test.c)
  target_link_libraries(launch_test PRIVATE seengpu_core)
endif()

if(SEENGPU_C)
  add_executable(library_test c/library_test.c)
  target_include_directories(library_test PRIVATE ${PROJECT_SOURCE_DIR}/core/api)
  target_link_libraries(library_test PRIVATE seengpu m)
endif()

if(SEENGPU_LUA)
  find_library(LUA_LIBRARY NAMES lua5.4 lua-5.4 lua54 lua REQUIRED)
  add_executable(embedding_host embedding/host.c $<TARGET_OBJECTS:seengpu_lua>)
  target_include_directories(embedding_host SYSTEM PRIVATE ${LUA_INCDIR})
  target_link_libraries(embedding_host PRIVATE seengpu_core ${LUA_LIBRARY})
  target_link_options(embedding_host PRIVATE
                      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=mmap)
endif()
