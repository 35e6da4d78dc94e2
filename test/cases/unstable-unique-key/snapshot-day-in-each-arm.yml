adapter: snowflake
why: >-
  Each arm of the union stamps its rows with the day of the run.
evidence: source
silent: [unstable-unique-key]
files:
  models/counts.sql: |
    {{ config(materialized='incremental', unique_key=['snapshot_date', 'level']) }}
    select current_date as snapshot_date, 'shop' as level, count(*) as n from raw.shops
    union all
    select current_date, 'region', count(*) from raw.regions
