cmake_minimum_required(VERSION 3.25)
project(inclint VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(INCLINT_TESTS "Build the tests" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

add_subdirectory(grammar)
add_subdirectory(frontend)
add_subdirectory(analysis)
add_subdirectory(codegen)
add_subdirectory(tools)

if(INCLINT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
