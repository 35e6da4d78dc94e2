# Generates parsers with ANTLR. An sdist holds them in grammar/generated, so that its build needs no Java.

# Sets `result` to the command that turns a grammar of the current folder into a parser in `folder`.
function(inclint_antlr_command folder result)
  find_package(ANTLR4 4.13...<4.14 QUIET)
  if(ANTLR4_FOUND)
    set(antlr "${ANTLR4_EXECUTABLE}")
  else()
    find_package(Java 11 QUIET COMPONENTS Runtime)
    set(java "${Java_JAVA_EXECUTABLE}")
    if(NOT Java_FOUND)
      inclint_fetch_missing("Java 11" openjdk package COMPILED)
      set(java "${package}/lib/jvm/bin/java")
    endif()
    inclint_fetch_missing("the program antlr4 4.13" antlr package)
    set(antlr "${java}" -jar "${package}/lib/antlr4.jar")
  endif()
  set(${result} ${antlr} -Dlanguage=Cpp -no-listener -no-visitor -Werror -package inclint::grammar -Xexact-output-dir
      -o "${folder}" PARENT_SCOPE)
endfunction()

# Sets `result` to whether grammar/generated holds the parser of each grammar as it is now.
function(inclint_parsers_are_packed grammars result)
  set(${result} TRUE PARENT_SCOPE)
  foreach(grammar IN LISTS grammars)
    get_filename_component(name "${grammar}" NAME)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E compare_files "${grammar}"
                            "${PROJECT_SOURCE_DIR}/grammar/generated/${name}" RESULT_VARIABLE differs)
    if(differs)
      set(${result} FALSE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Fills the folder that pyproject.toml packs as grammar/generated, with each parser and the grammar it came from.
function(inclint_pack_parsers)
  set(folder "${PROJECT_SOURCE_DIR}/build/sdist-parsers")
  file(REMOVE_RECURSE "${folder}")
  file(GLOB grammars "${PROJECT_SOURCE_DIR}/grammar/*.g4")
  file(COPY ${grammars} DESTINATION "${folder}")
  inclint_antlr_command("${folder}" antlr)
  list(TRANSFORM grammars REPLACE ".*/" "")
  execute_process(COMMAND ${antlr} ${grammars} WORKING_DIRECTORY "${folder}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()
