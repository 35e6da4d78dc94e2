inclint_library(ir PUBLIC inclint_sql)

inclint_library(time PUBLIC inclint_basic)

inclint_library(plan PUBLIC inclint_dbt inclint_sql inclint_time)

inclint_library(facts PUBLIC inclint_ir inclint_plan inclint_time)

inclint_library(rules PUBLIC inclint_facts)
