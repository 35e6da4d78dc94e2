# Finds the parser generator, and sets ANTLR4_EXECUTABLE.
include(FindPackageHandleStandardArgs)

find_program(ANTLR4_EXECUTABLE NAMES antlr4 antlr NO_CACHE)
set(ANTLR4_VERSION 0)
if(ANTLR4_EXECUTABLE)
  execute_process(COMMAND "${ANTLR4_EXECUTABLE}" OUTPUT_VARIABLE usage ERROR_QUIET)
  if(usage MATCHES "Version ([0-9.]+)")
    set(ANTLR4_VERSION ${CMAKE_MATCH_1})
  endif()
endif()
find_package_handle_standard_args(ANTLR4 REQUIRED_VARS ANTLR4_EXECUTABLE VERSION_VAR ANTLR4_VERSION HANDLE_VERSION_RANGE)
