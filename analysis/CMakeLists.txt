inclint_library(ir PUBLIC inclint_sql)

inclint_library(time PUBLIC inclint_basic)

inclint_library(plan PUBLIC inclint_dbt inclint_sql inclint_time)

inclint_library(facts PUBLIC inclint_ir inclint_plan inclint_time)

inclint_library(rules PUBLIC inclint_facts)

# The rules' pages are compiled in, for `inclint rules NAME`.
file(GLOB pages CONFIGURE_DEPENDS rules/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(entries "")
foreach(page IN LISTS pages)
  get_filename_component(name "${page}" NAME_WE)
  string(TOLOWER "${name}" name)
  file(READ "${page}" text)
  string(APPEND entries "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT pages/RulePages.inc CONTENT "@entries@" @ONLY)
set_source_files_properties(rules/Registry.cpp PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/pages")
