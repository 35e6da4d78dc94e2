include(InstalledLibrary)
inclint_find_installed(HEADER utf8/unchecked.h SUFFIX utf8cpp)
