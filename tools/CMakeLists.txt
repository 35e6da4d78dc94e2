inclint_library(report PUBLIC inclint_rules PRIVATE deps::json)
