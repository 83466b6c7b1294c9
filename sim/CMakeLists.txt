include(package/libraries.cmake)
pkg_check_modules(eigen REQUIRED IMPORTED_TARGET eigen3)
find_package(CLI11 REQUIRED)

earsim_library(sim HOT audio check/golden check/watch profile run trace EXCLUDE main)
target_link_libraries(earsim_sim
  PUBLIC earsim_isa earsim_models earsim_host nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::sndfile PkgConfig::soxr PkgConfig::xxhash PkgConfig::yaml PkgConfig::png
          $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:PkgConfig::eigen>)
target_compile_definitions(earsim_sim PRIVATE EARSIM_VERSION="${PROJECT_VERSION}")

# Whatever is data in these folders is built in, so that the program needs no checkout.
include(host/embed.cmake)
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/platforms/* ${PROJECT_SOURCE_DIR}/firmware/* ${PROJECT_SOURCE_DIR}/sim/*)
list(FILTER data EXCLUDE REGEX "^firmware/host/|/[.#]|CMakeLists.txt$|\\.([ch]pp|cmake|sh|md)$|~$")
earsim_embed(earsim_sim ${data})

add_executable(earsim main/main.cpp)
target_link_libraries(earsim PRIVATE earsim_sim)
# The compiler is newer than the system's C++ runtime, which is all that a package can depend on.
target_link_options(earsim PRIVATE -static-libstdc++)
install(TARGETS earsim)
include(package/install.cmake)
