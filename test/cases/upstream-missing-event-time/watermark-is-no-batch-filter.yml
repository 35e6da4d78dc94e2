adapter: snowflake
why: >-
  The leftover watermark limits nothing in a full refresh, where each batch reads the whole parent.
evidence: source
fires:
  - {rule: upstream-missing-event-time, model: taps}
files:
  models/taps.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', batch_size='day', begin='2025-01-01', event_time='tapped_at') }}
    select tap_id, tapped_at from {{ source('app', 'taps') }}
    {% if is_incremental() %} where tapped_at >= (select max(tapped_at) from {{ this }}) {% endif %}
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: taps}
