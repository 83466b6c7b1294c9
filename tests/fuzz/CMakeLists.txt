# One libFuzzer program that holds every target; `./dev fuzz` and `./dev sanitize` build it.
add_executable(earsim_fuzz)
earsim_sources(earsim_fuzz)
target_include_directories(earsim_fuzz PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(earsim_fuzz PRIVATE earsim_systemc)

option(EARSIM_FUZZ "Make earsim_fuzz buildable; it needs Clang" OFF)
if(NOT EARSIM_FUZZ)
  return() # clang-tidy still finds the targets' sources.
endif()

# It compiles only what the targets reach, in place of linking the libraries, to keep CI short.
file(GLOB_RECURSE reached CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/isa/*.cpp ${PROJECT_SOURCE_DIR}/firmware/host/*.cpp
     ${PROJECT_SOURCE_DIR}/models/*.cpp)
list(APPEND reached tests/models/chip_log.cpp tests/models/random_code.cpp
     sim/config/quantity.cpp sim/config/settings.cpp sim/host/descriptor.cpp
     sim/host/input_file.cpp sim/run/control_file.cpp sim/run/segments.cpp
     sim/debug/dap_messages.cpp sim/debug/notation.cpp sim/debug/source_map.cpp
     sim/report/json.cpp)
foreach(source IN LISTS reached)
  string(REGEX MATCH "^[a-z]+" group ${source}) # One unit for each folder at the top.
  target_sources(earsim_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/${source})
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/${source} PROPERTY UNITY_GROUP ${group})
endforeach()
set_target_properties(earsim_fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

find_package(asmjit CONFIG REQUIRED)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
# Tracing comparisons halves the speed, and the dictionaries already hold the parsers' words.
target_compile_options(earsim_fuzz PRIVATE ${sanitizers} -fno-sanitize-coverage=trace-cmp
                       -gline-tables-only -Wno-psabi)
target_compile_definitions(earsim_fuzz PRIVATE EARSIM_HAS_JIT _GLIBCXX_ASSERTIONS)
target_link_options(earsim_fuzz PRIVATE ${sanitizers})
target_link_libraries(earsim_fuzz PRIVATE fmt::fmt ICU::uc asmjit::asmjit)
