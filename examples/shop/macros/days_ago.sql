{% macro days_ago(days) -%}
date_sub(current_date(), interval {{ days }} day)
{%- endmacro %}
