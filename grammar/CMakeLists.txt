# Builds a parser from each grammar, as the library inclint_<grammar>_grammar in the namespace inclint::grammar.
file(GLOB grammars CONFIGURE_DEPENDS *.g4)
set(folder "${PROJECT_BINARY_DIR}/generated/grammar")
inclint_parsers_are_packed("${grammars}" packed)
if(packed)
  # An edited grammar needs ANTLR after all.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${grammars})
  file(COPY generated/ DESTINATION "${folder}")
else()
  inclint_antlr_command("${folder}" antlr)
endif()

foreach(grammar IN LISTS grammars)
  get_filename_component(name "${grammar}" NAME_WE)
  string(TOLOWER "inclint_${name}_grammar" target)
  if(NOT packed)
    add_custom_command(
      OUTPUT "${folder}/${name}.cpp" "${folder}/${name}.h"
      COMMAND ${antlr} "${name}.g4"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      DEPENDS "${grammar}"
      COMMENT "Generating the ${name} parser")
  endif()
  add_library(${target} STATIC "${folder}/${name}.cpp")
  target_include_directories(${target} SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/generated")
  target_link_libraries(${target} PUBLIC deps::antlr Threads::Threads)
  list(APPEND headers "${folder}/${name}.h")
endforeach()

# All that clang-tidy and the check of includes need of a build.
add_custom_target(inclint_generated DEPENDS ${headers})
