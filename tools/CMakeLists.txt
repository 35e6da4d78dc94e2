inclint_library(report PUBLIC inclint_rules PRIVATE deps::antlr deps::json)
