cmake_minimum_required(VERSION 3.20)
project(own_platform CXX)

find_package(earsim REQUIRED)

add_executable(own_platform main.cpp)
target_link_libraries(own_platform PRIVATE earsim::sim)
