find_package(Catch2 REQUIRED)

add_executable(earsim_tests)
earsim_sources(earsim_tests EXCLUDE bench)
target_include_directories(earsim_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(earsim_tests PRIVATE Catch2::Catch2)
target_link_libraries(earsim_tests PRIVATE earsim_isa)
target_link_libraries(earsim_tests PRIVATE earsim_host)

add_test(NAME earsim_tests COMMAND earsim_tests)
