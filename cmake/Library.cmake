# libseengpu and seen_gpu.h, installed with a CMake package and a pkg-config file.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

file(GLOB library_sources CONFIGURE_DEPENDS core/api/library_*.c)
add_library(seengpu SHARED ${library_sources})
seengpu_finish_module(seengpu)
target_include_directories(seengpu INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(seengpu PRIVATE "SEEN_GPU_API=${export_attribute}")
if(NOT WIN32 AND NOT APPLE)
  target_link_options(seengpu PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/seengpu.map)
endif()
# The soname changes only if a program that was linked earlier would break.
set_target_properties(seengpu PROPERTIES SOVERSION 1 VERSION 1.${PROJECT_VERSION}
                      LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/seengpu.map)

# Both descriptions find the rest from where they lie, so an installation can be moved.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/seengpu)
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/seengpu.pc.in seengpu.pc @ONLY)
write_basic_package_version_file(seengpuConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS seengpu EXPORT seengpu LIBRARY COMPONENT c RUNTIME COMPONENT c ARCHIVE COMPONENT c)
install(FILES core/api/seen_gpu.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT c)
install(EXPORT seengpu FILE seengpuConfig.cmake NAMESPACE seengpu:: DESTINATION ${package_folder} COMPONENT c)
install(FILES ${PROJECT_BINARY_DIR}/seengpuConfigVersion.cmake DESTINATION ${package_folder} COMPONENT c)
install(FILES ${PROJECT_BINARY_DIR}/seengpu.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)
install(FILES LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT c)
