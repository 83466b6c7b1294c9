# Finds SystemC, as the target earsim_systemc.
# The installed package runs this file too.
include_guard(GLOBAL)
add_library(earsim_systemc INTERFACE IMPORTED GLOBAL)

find_package(SystemCLanguage CONFIG QUIET)
if(SystemCLanguage_FOUND)
  set(systemc_library SystemC::systemc)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(systemc REQUIRED IMPORTED_TARGET GLOBAL systemc)
  set(systemc_library PkgConfig::systemc)
endif()
target_link_libraries(earsim_systemc INTERFACE ${systemc_library})

# SystemC refuses to link unless it is told the C++ standard that it was itself built with.
include(CheckCXXSourceCompiles)
foreach(standard 201703L 202002L 201402L)
  set(CMAKE_REQUIRED_LIBRARIES ${systemc_library})
  set(CMAKE_REQUIRED_DEFINITIONS -DSC_CPLUSPLUS=${standard})
  check_cxx_source_compiles([[
    #include <sysc/kernel/sc_ver.h>
    extern "C" int sc_main(int, char**) { return 0; }
    int main() {}]] SYSTEMC_LINKS_AS_${standard})
  if(SYSTEMC_LINKS_AS_${standard})
    target_compile_definitions(earsim_systemc INTERFACE SC_CPLUSPLUS=${standard})
    break()
  endif()
endforeach()
unset(CMAKE_REQUIRED_LIBRARIES)
unset(CMAKE_REQUIRED_DEFINITIONS)
