adapter: snowflake
why: Three days would do by default, but the source says that rows arrive up to a week late.
evidence: source
fires:
  - {rule: short-lookback, model: readings}
files:
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: readings
            config: {event_time: measured_at, meta: {inclint: {lateness: 7 days}}}
  models/readings.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='measured_at',
        batch_size='day', begin='2024-01-01', lookback=3) }}
    select sensor_id, measured_at from {{ source('raw', 'readings') }}
