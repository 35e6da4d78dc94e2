# Generates a parser from each grammar, as the library inclint_<grammar>_grammar in the namespace inclint::grammar.
file(GLOB grammars CONFIGURE_DEPENDS *.g4)
foreach(grammar IN LISTS grammars)
  get_filename_component(name "${grammar}" NAME_WE)
  string(TOLOWER "inclint_${name}_grammar" target)
  set(folder "${PROJECT_BINARY_DIR}/generated/grammar")
  add_custom_command(
    OUTPUT "${folder}/${name}.cpp" "${folder}/${name}.h"
    COMMAND "${Java_JAVA_EXECUTABLE}" -jar "${INCLINT_ANTLR_JAR}" -Dlanguage=Cpp -no-listener -no-visitor -Werror
            -package inclint::grammar -Xexact-output-dir -o "${folder}" "${name}.g4"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS "${grammar}"
    COMMENT "Generating the ${name} parser")
  add_library(${target} STATIC "${folder}/${name}.cpp")
  target_include_directories(${target} SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/generated")
  target_link_libraries(${target} PUBLIC deps::antlr Threads::Threads)
  list(APPEND headers "${folder}/${name}.h")
endforeach()

# All that clang-tidy needs of a build.
add_custom_target(inclint_generated DEPENDS ${headers})
