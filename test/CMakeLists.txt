set(INCLINT_TEST_PYTHON "${Python3_EXECUTABLE}" CACHE FILEPATH "A Python with the packages of test/requirements.txt")

# Optimizing the tests would take longer than running them.
add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O0>)
add_subdirectory(unit)
if(INCLINT_FUZZERS)
  add_subdirectory(fuzz)
endif()

add_executable(jinja_driver oracle/JinjaDriver.cpp)
target_link_libraries(jinja_driver PRIVATE inclint_dbt)
inclint_warnings(jinja_driver)

find_path(INCLINT_LLVM_FOLDER FileCheck PATHS /usr/lib/llvm-14/bin REQUIRED DOC "Holds FileCheck, not and split-file")
configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND "${INCLINT_TEST_PYTHON}" -c "from lit.main import main; main()" -sv
                          "${CMAKE_CURRENT_BINARY_DIR}/lit")

# Each other folder that holds test_*.py files is a pytest suite, which finds the program in $INCLINT.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
get_filename_component(python_folder "${INCLINT_TEST_PYTHON}" DIRECTORY)
foreach(suite IN LISTS suites)
  add_test(NAME pytest.${suite} COMMAND "${INCLINT_TEST_PYTHON}" -m pytest -q -p no:cacheprovider test/${suite}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(pytest.${suite} PROPERTIES
    ENVIRONMENT "INCLINT=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/inclint${CMAKE_EXECUTABLE_SUFFIX};DO_NOT_TRACK=1"
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${python_folder}")
endforeach()
