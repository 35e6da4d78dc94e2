include(InstalledLibrary)
inclint_find_installed(HEADER pcre2.h LIBRARY pcre2-8 VERSION PCRE2_MAJOR PCRE2_MINOR)
