cmake_minimum_required(VERSION 3.25)
project(inclint VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(INCLINT_TESTS "Build the tests" OFF)
option(INCLINT_FUZZERS "Build the libFuzzer targets with the tests" OFF)
set(INCLINT_PREBUILT "" CACHE FILEPATH "Package this program instead of building one")

# pip puts what a wheel has in its scripts folder on the PATH.
set(INCLINT_INSTALL_DIR bin)
if(SKBUILD)
  set(INCLINT_INSTALL_DIR "${SKBUILD_SCRIPTS_DIR}")
endif()
if(INCLINT_PREBUILT)
  install(PROGRAMS "${INCLINT_PREBUILT}" DESTINATION "${INCLINT_INSTALL_DIR}")
  return()
endif()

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
