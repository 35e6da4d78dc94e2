adapter: snowflake
why: >-
  Only `loaded_at_field` says that `stamp_ts` is a load time.
evidence: source
fires:
  - {rule: mutable-event-time, model: taps}
files:
  models/taps.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', batch_size='day', begin='2025-01-01', event_time='stamp_ts') }}
    select tap_id, stamp_ts from {{ source('app', 'taps') }}
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: taps, loaded_at_field: stamp_ts, config: {event_time: stamp_ts}}
