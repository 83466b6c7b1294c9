# Installs the build, then builds and runs the example against nothing but the installed package.
set(work ${BUILD}/package_test)
file(REMOVE_RECURSE ${work})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -S ${EXAMPLE} -B ${work}/build -G ${GENERATOR}
                        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_PREFIX_PATH=${work}/prefix
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${work}/build COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${work}/build/own_platform ${EXAMPLE}/firmware
                OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)

file(READ ${EXAMPLE}/expected.txt expected)
if(NOT output STREQUAL expected)
  message(FATAL_ERROR "The example printed\n${output}\nin place of\n${expected}")
endif()

# The installed program needs no checkout, and knows of none.
execute_process(COMMAND ${work}/prefix/bin/earsim run WORKING_DIRECTORY ${work}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(STRINGS ${work}/prefix/bin/earsim texts ENCODING UTF-8 REGEX "/")
string(FIND "${texts}" "${SOURCE}/" position)
if(position GREATER_EQUAL 0)
  string(SUBSTRING "${texts}" ${position} 200 path)
  message(FATAL_ERROR "The program holds a path into the checkout: ${path}")
endif()

# Nor does it need a newer C++ runtime than the system's.
file(STRINGS ${work}/prefix/bin/earsim runtime_versions REGEX "^GLIBCXX_3")
if(runtime_versions)
  message(FATAL_ERROR "The program needs the compiler's C++ runtime: ${runtime_versions}")
endif()
