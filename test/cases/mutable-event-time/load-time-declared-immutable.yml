adapter: snowflake
why: >-
  The model declares that the column never changes.
evidence: source
silent: [mutable-event-time]
files:
  models/taps.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', batch_size='day', begin='2025-01-01', event_time='loaded_at') }}
    select tap_id, loaded_at from {{ source('app', 'taps') }}
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: taps, config: {event_time: loaded_at}}
  models/schema.yml: |
    models:
      - name: taps
        columns:
          - {name: loaded_at, meta: {inclint: {immutable: true}}}
