# Fetches the pinned libraries and the ANTLR tool from conda-forge, and defines a target for each library.
# The same route serves `cmake --preset` and `pip install`. It needs Python, and no conda client.

set(INCLINT_DEPS_DIR "${PROJECT_SOURCE_DIR}/build/deps" CACHE PATH "Where fetched dependencies are kept")

set(INCLINT_PACKAGES
    antlr=4.13.1
    antlr-cpp-runtime=4.13.1
    cli11=2.7.2
    fmt=12.2.0
    nlohmann_json=3.12.0
    pcre2=10.47
    pcre2-static=10.47
    yaml-cpp-static=0.8.0)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

# Unpacks packages into INCLINT_DEPS_DIR/<folder>, unless the same ones are already there.
function(inclint_fetch folder)
  set(prefix "${INCLINT_DEPS_DIR}/${folder}")
  if(EXISTS "${prefix}/fetched.txt")
    file(READ "${prefix}/fetched.txt" fetched)
    if(fetched STREQUAL "${ARGN}")
      return()
    endif()
  endif()
  message(STATUS "Fetching ${ARGN}")
  set(python "${CMAKE_COMMAND}" -E env "PYTHONPATH=${INCLINT_DEPS_DIR}/python" "${Python3_EXECUTABLE}")
  execute_process(COMMAND "${Python3_EXECUTABLE}" -c "import rattler" RESULT_VARIABLE missing ERROR_QUIET)
  if(missing)
    execute_process(
      COMMAND "${Python3_EXECUTABLE}" -m pip install --quiet --upgrade --target "${INCLINT_DEPS_DIR}/python"
              py-rattler==0.30.0
      COMMAND_ERROR_IS_FATAL ANY)
  else()
    set(python "${Python3_EXECUTABLE}")
  endif()
  execute_process(COMMAND ${python} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fetch_packages.py" "${prefix}" ${ARGN}
                  COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE "${prefix}/fetched.txt" "${ARGN}")
endfunction()

inclint_fetch(libs ${INCLINT_PACKAGES})
set(prefix "${INCLINT_DEPS_DIR}/libs")

# The prefix stays off CMAKE_PREFIX_PATH, and only each library's own headers are exposed, because
# antlr-cpp-runtime also ships the headers and CMake files of an old GoogleTest.
function(inclint_import name)
  cmake_parse_arguments(ARG "" "" "HEADERS;LIBRARY;DEFINES" ${ARGN})
  add_library(deps::${name} INTERFACE IMPORTED GLOBAL)
  foreach(header IN LISTS ARG_HEADERS)
    find_file(found NAMES ${header} PATHS "${prefix}/include" "${prefix}/Library/include"
              NO_DEFAULT_PATH NO_CACHE REQUIRED)
    file(COPY "${found}" DESTINATION "${INCLINT_DEPS_DIR}/include")
    unset(found)
  endforeach()
  target_include_directories(deps::${name} INTERFACE "${INCLINT_DEPS_DIR}/include")
  target_compile_definitions(deps::${name} INTERFACE ${ARG_DEFINES})
  if(ARG_LIBRARY)
    find_library(found NAMES ${ARG_LIBRARY} PATHS "${prefix}/lib" "${prefix}/Library/lib"
                 NO_DEFAULT_PATH NO_CACHE REQUIRED)
    target_link_libraries(deps::${name} INTERFACE "${found}")
  endif()
endfunction()

inclint_import(antlr HEADERS antlr4-runtime LIBRARY libantlr4-runtime.a antlr4-runtime-static DEFINES ANTLR4CPP_STATIC)
target_include_directories(deps::antlr INTERFACE "${INCLINT_DEPS_DIR}/include/antlr4-runtime")
inclint_import(cli11 HEADERS CLI)
inclint_import(fmt HEADERS fmt)
inclint_import(json HEADERS nlohmann)
inclint_import(pcre2 HEADERS pcre2.h LIBRARY libpcre2-8.a pcre2-8-static DEFINES PCRE2_STATIC PCRE2_CODE_UNIT_WIDTH=8)
inclint_import(yaml HEADERS yaml-cpp LIBRARY libyaml-cpp.a yaml-cpp DEFINES YAML_CPP_STATIC_DEFINE)

file(GLOB_RECURSE INCLINT_ANTLR_JAR "${prefix}/*/antlr*complete.jar")
find_package(Java 11 QUIET COMPONENTS Runtime)
if(NOT Java_FOUND)
  inclint_fetch(java openjdk=17 --with-dependencies)
  find_program(INCLINT_FETCHED_JAVA java PATHS "${INCLINT_DEPS_DIR}/java"
               PATH_SUFFIXES lib/jvm/bin Library/lib/jvm/bin bin NO_DEFAULT_PATH REQUIRED)
  set(Java_JAVA_EXECUTABLE "${INCLINT_FETCHED_JAVA}")
endif()
