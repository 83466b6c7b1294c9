# Installs what find_package(earsim) needs, besides the libraries and headers themselves.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/earsim)

get_directory_property(asmjit_FOUND DIRECTORY ${PROJECT_SOURCE_DIR}/models DEFINITION asmjit_FOUND)
configure_file(${CMAKE_CURRENT_LIST_DIR}/config.cmake earsim-config.cmake @ONLY)
write_basic_package_version_file(earsim-config-version.cmake COMPATIBILITY SameMinorVersion)

install(EXPORT earsim-targets NAMESPACE earsim:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/earsim-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/earsim-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/libraries.cmake
              ${PROJECT_SOURCE_DIR}/models/systemc.cmake
        DESTINATION ${package_folder})
