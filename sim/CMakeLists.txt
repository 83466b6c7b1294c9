pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(eigen REQUIRED IMPORTED_TARGET eigen3)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

earsim_library(sim HOT audio check/watch run EXCLUDE main)
target_link_libraries(earsim_sim
  PUBLIC earsim_isa earsim_models earsim_host nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::sndfile PkgConfig::soxr PkgConfig::xxhash PkgConfig::yaml CLI11::CLI11
          PkgConfig::png PkgConfig::eigen)
target_compile_definitions(earsim_sim PRIVATE EARSIM_VERSION="${PROJECT_VERSION}")

# Whatever is data in these folders is built in, so that the program needs no checkout.
include(host/embed.cmake)
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/platforms/* ${PROJECT_SOURCE_DIR}/firmware/* ${PROJECT_SOURCE_DIR}/sim/*)
list(FILTER data EXCLUDE REGEX "^firmware/host/|/[.#]|CMakeLists.txt$|\\.([ch]pp|cmake|sh|md)$|~$")
earsim_embed(earsim_sim ${data})

add_executable(earsim main/main.cpp)
target_link_libraries(earsim PRIVATE earsim_sim)
install(TARGETS earsim)
