adapter: snowflake
why: >-
  The hook deletes two days and the query reads five.
evidence: source
fires:
  - {rule: overlapping-append, model: visits}
files:
  models/visits.sql: |
    {{ config(materialized='incremental', incremental_strategy='append',
              pre_hook='{% if is_incremental() %} delete from {{ this }} where day >= current_date - 2 {% endif %}') }}
    select visit_no, day from raw.visits {% if is_incremental() %} where day >= current_date - 5 {% endif %}
