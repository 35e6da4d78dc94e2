inclint_library(. PUBLIC inclint_facts PRIVATE deps::json)
