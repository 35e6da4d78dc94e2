find_package(GTest 1.12 REQUIRED CONFIG)

# The tests in each folder make one program, <folder>_test, for the library inclint_<folder>.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(sources)
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE inclint_${folder} GTest::gtest_main)
    inclint_warnings(${folder}_test)
    add_test(NAME unit.${folder} COMMAND ${folder}_test)
  endif()
endforeach()

# One test inspects the grammar itself.
target_link_libraries(sql_test PRIVATE inclint_sql_grammar)
