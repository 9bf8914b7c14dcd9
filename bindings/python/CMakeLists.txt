# The extension uses only the stable ABI, so it needs the headers of any Python from 3.11 on, and no
# library but, on Windows, the one that lies beside those.
if(NOT Python_INCLUDE_DIRS) # a cross build names them
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()

file(GLOB sources CONFIGURE_DEPENDS extension/*.c)
add_library(seengpu_python MODULE ${sources})
target_include_directories(seengpu_python SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
target_compile_definitions(seengpu_python PRIVATE Py_LIMITED_API=0x030b0000)
set_target_properties(seengpu_python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX .abi3.so)
target_link_options(seengpu_python PRIVATE ${host_link_options})
seengpu_finish_module(seengpu_python)
if(WIN32)
  set_target_properties(seengpu_python PROPERTIES SUFFIX .pyd)
  target_link_libraries(seengpu_python PRIVATE ${Python_INCLUDE_DIRS}/../libs/python3.lib)
endif()

install(TARGETS seengpu_python DESTINATION seengpu COMPONENT python)
