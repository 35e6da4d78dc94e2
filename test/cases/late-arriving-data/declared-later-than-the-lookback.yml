adapter: snowflake
why: >-
  Rows are declared to be up to five days late, and the filter looks back one.
evidence: source
fires:
  - {rule: late-arriving-data, model: taps}
files:
  models/taps.sql: |
    {{ config(materialized='incremental', unique_key='tap_id') }}
    select tap_id, tapped_at from {{ source('app', 'taps') }}
    {% if is_incremental() %} where tapped_at >= (select dateadd(day, -1, max(tapped_at)) from {{ this }}) {% endif %}
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: taps, meta: {inclint: {lateness: 5 days}}}
