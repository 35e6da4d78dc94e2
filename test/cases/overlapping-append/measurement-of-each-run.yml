adapter: snowflake
why: >-
  Each run adds one summary under its own time.
evidence: source
silent: [overlapping-append]
files:
  models/delays.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select current_timestamp() as measured_at, avg(delay) as mean_delay from raw.pings
    where pinged_at >= current_date - 7
