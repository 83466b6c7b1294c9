include(systemc.cmake)

option(EARSIM_JIT "Build the x86-64 translator, if asmjit is found" ON)
if(EARSIM_JIT AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_package(asmjit CONFIG QUIET)
endif()
if(NOT asmjit_FOUND)
  set(without cfx/jit)
  message(STATUS "Building without the translator: the CFX will be interpreted")
endif()

earsim_library(models HOT "" cfx hear ioc fifo memory system EXCLUDE ${without})
target_link_libraries(earsim_models PUBLIC earsim_isa earsim_systemc)
target_compile_options(earsim_models PRIVATE -fno-jump-tables) # As for isa.
if(asmjit_FOUND)
  target_link_libraries(earsim_models PRIVATE asmjit::asmjit)
  target_compile_definitions(earsim_models PRIVATE EARSIM_HAS_JIT)
endif()
