adapter: snowflake
why: >-
  The macro is not called, whatever the rest of the query may mean.
evidence: source
fires:
  - {rule: stray-is-incremental, model: rows}
files:
  models/rows.sql: |
    {{ config(materialized='incremental') }}
    frobnicate all rows {% if is_incremental %} since yesterday {% endif %}
