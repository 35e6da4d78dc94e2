adapter: trino
why: >-
  The old rows only seed the window, and the label keeps them out of the result.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='id',
              incremental_predicates=["DBT_INTERNAL_DEST.block_time >= current_date - interval '3' day"]) }}
    with prices as (
      select id, block_time, 'include' as kind from raw.prices
      {% if is_incremental() %} where block_time >= current_date - interval '3' day
      union all select id, block_time, 'exclude' from raw.prices where block_time >= current_date - interval '30' day
      {% endif %}
    )
    select id, block_time from prices where kind = 'include'
