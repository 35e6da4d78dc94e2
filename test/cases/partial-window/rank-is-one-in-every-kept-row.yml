adapter: snowflake
why: >-
  The rank is selected, but only rows whose rank is 1 are kept.
evidence: source
silent: [partial-window]
files:
  models/pools.sql: |
    {{ config(materialized='incremental', unique_key='pool') }}
    with ranked as (
        select pool, opened_at, row_number() over (partition by pool order by opened_at desc) as position from raw.openings
        {% if is_incremental() %} where opened_at >= current_date - 3 {% endif %}
    )
    select * from ranked where position = 1
