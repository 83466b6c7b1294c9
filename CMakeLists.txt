cmake_minimum_required(VERSION 4.4)
project(earsim VERSION 0.1.0 LANGUAGES CXX)

set(least_version_GNU 16)
set(least_version_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_version_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "earsim needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer one, and delete "
                      "${PROJECT_BINARY_DIR}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and looking for them reads every unit twice.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)

option(EARSIM_TESTS "Build the tests" ON)
option(EARSIM_WERROR "Treat warnings as errors" OFF)
option(EARSIM_WHOLE_UNITS "Make each library one unit, for clang-tidy" OFF)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${EARSIM_WERROR}>:-Werror>
                    # The same inputs give the same bits on hosts with and without fused multiply-add.
                    -ffp-contract=off
                    # The program holds no path into the checkout.
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)

# earsim_sources(TARGET [HOT folder...] [EXCLUDE folder...])
# Adds every .cpp below the current folder. Each folder is compiled as one unit, so that library
# headers are parsed once a folder: that is what keeps a first build short. clang-tidy reads the
# whole target as one, in a third of the time, so names in anonymous namespaces must be unique
# within it. HOT folders are on the path of a simulation or a trainer and are fully optimised; the
# rest favour compile time.
function(earsim_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HOT;EXCLUDE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(excluded IN LISTS arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "^${excluded}(/|$)")
  endforeach()
  set(folders "")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    if(EARSIM_WHOLE_UNITS)
      set(folder "")
    endif()
    list(APPEND folders "/${folder}")
    list(APPEND includes_/${folder} "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    string(MAKE_C_IDENTIFIER "${target}${folder}" name)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${name}.cpp)
    file(RELATIVE_PATH root ${CMAKE_CURRENT_BINARY_DIR}/units ${CMAKE_CURRENT_SOURCE_DIR})
    string(REPLACE "${CMAKE_CURRENT_SOURCE_DIR}/" "${root}/" text "${includes_${folder}}")
    string(REPLACE ";" "" text "${text}")
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text}" @ONLY)
    target_sources(${target} PRIVATE ${unit})
    string(SUBSTRING "${folder}" 1 -1 folder)
    if(NOT folder IN_LIST arg_HOT)
      set_property(SOURCE ${unit} PROPERTY COMPILE_OPTIONS
                   "$<$<CONFIG:Release>:$<IF:$<STREQUAL:${target},earsim_tests>,-O0,-O1>>")
    endif()
  endforeach()
endfunction()

# earsim_library(NAME [HOT ...] [EXCLUDE ...]) makes the current folder the library earsim_NAME.
# Its headers are included by their path from the top of the project, but are visible only to
# targets that link it, so an include against the layering fails to build.
function(earsim_library name)
  add_library(earsim_${name} STATIC)
  earsim_sources(earsim_${name} ${ARGN})
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(view ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${path} SYMBOLIC)
  target_include_directories(earsim_${name} PUBLIC $<BUILD_INTERFACE:${view}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/earsim>)
  target_compile_features(earsim_${name} PUBLIC cxx_std_23)

  set_target_properties(earsim_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS earsim_${name} EXPORT earsim-targets)
  install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/earsim/${path}
          FILES_MATCHING PATTERN *.hpp)
endfunction()

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

find_package(fmt REQUIRED)
find_package(ICU REQUIRED uc)
find_package(PkgConfig REQUIRED)

add_subdirectory(isa)
add_subdirectory(models)
add_subdirectory(firmware/host)
add_subdirectory(sim)
add_subdirectory(tests/bench/library)
if(EARSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The earsim project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Cycle and power simulator of a dual-core hearing-aid SoC")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
