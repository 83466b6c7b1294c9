cmake_minimum_required(VERSION 4.4)
project(own_platform CXX)

find_package(earsim REQUIRED)

add_executable(own_platform main.cpp)
target_link_libraries(own_platform PRIVATE earsim::sim)
