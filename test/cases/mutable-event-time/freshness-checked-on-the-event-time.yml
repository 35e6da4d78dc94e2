adapter: snowflake
why: >-
  The source has no load time, so its freshness is checked on when events occurred.
evidence: source
silent: [mutable-event-time]
files:
  models/taps.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', batch_size='day', begin='2025-01-01', event_time='occurred_at') }}
    select tap_id, occurred_at from {{ source('app', 'taps') }}
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: taps, loaded_at_field: occurred_at, config: {event_time: occurred_at}}
