# Gives a target the project's warnings.
function(inclint_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj /DNOMINMAX /D_CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # When GCC optimizes, these fire wrongly inside std::string and std::optional.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# inclint_library(<folder> [PUBLIC ...] [PRIVATE ...]) builds the sources below a folder as inclint_<folder's name>.
function(inclint_library folder)
  get_filename_component(path "${folder}" ABSOLUTE)
  get_filename_component(name "${path}" NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${path}/*.cpp" "${path}/*.h")
  add_library(inclint_${name} STATIC ${sources})
  target_include_directories(inclint_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(inclint_${name} ${ARGN})
  inclint_warnings(inclint_${name})
endfunction()
