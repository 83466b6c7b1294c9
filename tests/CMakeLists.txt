find_package(Catch2 REQUIRED)

add_executable(earsim_tests main/main.cpp)
set_property(SOURCE main/main.cpp PROPERTY COMPILE_OPTIONS -O0)
earsim_sources(earsim_tests EXCLUDE bench fuzz main)
target_include_directories(earsim_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(earsim_tests PRIVATE Catch2::Catch2 earsim_sim)
add_dependencies(earsim_tests earsim)
target_compile_definitions(earsim_tests PRIVATE EARSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_test(NAME earsim_tests COMMAND earsim_tests)

set(example ${PROJECT_SOURCE_DIR}/docs/examples/own_platform)
add_test(NAME installed_package
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                 -DEXAMPLE=${example} -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/package/example.cmake)
# Never built here: it gives clang-tidy the example's flags.
add_library(earsim_example OBJECT EXCLUDE_FROM_ALL ${example}/main.cpp)
target_link_libraries(earsim_example PRIVATE earsim_sim)

add_subdirectory(fuzz EXCLUDE_FROM_ALL)
