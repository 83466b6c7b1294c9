# earsim_embed(TARGET FILE...) builds files, named from the top of the project, into a target, as
# the table of built_in_files.hpp. The assembler copies the bytes (.incbin), which takes no time
# whatever their size.
function(earsim_embed target)
  set(blobs "")
  set(rows "")
  set(paths "")
  set(index 0)
  foreach(file IN LISTS ARGN)
    set(symbol earsim_built_in_${index})
    list(APPEND paths ${PROJECT_SOURCE_DIR}/${file})
    string(APPEND blobs
           "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${PROJECT_SOURCE_DIR}/${file}\"\n"
           "${symbol}_end: .popsection)\");\n"
           "extern \"C\" __attribute__((visibility(\"hidden\"))) const char ${symbol}[], "
           "${symbol}_end[];\n")
    string(APPEND rows "      {\"${file}\", ${symbol}, ${symbol}_end},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "sim/host/built_in_files.hpp"

@blobs@
std::span<const earsim::BuiltInFile> earsim::built_in_files() {
  static const BuiltInFile files[] = {
@rows@  };
  return files;
}
]])
  target_sources(${target} PRIVATE ${source})
  set_property(SOURCE ${source} PROPERTY OBJECT_DEPENDS ${paths})
endfunction()
