inclint_library(report PUBLIC inclint_rules PRIVATE deps::json)

file(GLOB sources CONFIGURE_DEPENDS inclint/*.cpp inclint/*.h)
add_executable(inclint ${sources})
target_link_libraries(inclint PRIVATE inclint_codegen inclint_report deps::cli11)
target_compile_definitions(inclint PRIVATE INCLINT_VERSION="${PROJECT_VERSION}")
inclint_warnings(inclint)
# The library is slow to compile, so this file is kept out of the way of the others.
set_source_files_properties(inclint/CommandLine.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MSVC)
  target_sources(inclint PRIVATE inclint/Utf8.manifest)
endif()

install(TARGETS inclint DESTINATION "${INCLINT_INSTALL_DIR}")
