include(InstalledLibrary)
inclint_find_installed(HEADER antlr4-runtime/Version.h LIBRARY antlr4-runtime
                       VERSION ANTLRCPP_VERSION_MAJOR ANTLRCPP_VERSION_MINOR ANTLRCPP_VERSION_PATCH)
if(ANTLR4Runtime_FOUND)
  # Its headers include each other by their paths below this folder.
  get_target_property(folder ANTLR4Runtime::ANTLR4Runtime INTERFACE_INCLUDE_DIRECTORIES)
  set_property(TARGET ANTLR4Runtime::ANTLR4Runtime PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folder}/antlr4-runtime")
endif()
