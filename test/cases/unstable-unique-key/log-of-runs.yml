adapter: snowflake
why: >-
  The key is only the time of the run, and the table keeps one row for each.
evidence: source
silent: [unstable-unique-key]
files:
  models/meter_checks.sql: |
    {{ config(materialized='incremental', unique_key='checked_at') }}
    select count(*) as gaps, current_timestamp() as checked_at from raw.meters where reading is null
