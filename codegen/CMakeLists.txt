inclint_library(. PUBLIC inclint_facts)
