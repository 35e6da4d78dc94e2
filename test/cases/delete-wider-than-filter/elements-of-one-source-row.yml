adapter: snowflake
why: >-
  All rows of a key are the elements of one source row, so the filter takes all of them or none.
evidence: source
silent: [delete-wider-than-filter]
files:
  models/clauses.sql: |
    {{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='contract') }}
    select c.contract, f.value as clause, c.loaded_at from raw.contracts c, lateral flatten(input => c.clauses) f
    {% if is_incremental() %} where c.loaded_at >= (select max(loaded_at) from {{ this }}) {% endif %}
