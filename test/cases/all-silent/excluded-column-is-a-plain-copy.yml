adapter: postgres
why: >-
  The ignored setting would keep a column that the source gives unchanged anyway.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id', merge_exclude_columns=['created_at']) }}
    select id, created_at, loaded_at from raw.units
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
