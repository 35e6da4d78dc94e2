adapter: snowflake
why: >-
  Freshness is checked on `time`, which is when a block was made.
evidence: source
silent: [predicate-column-mismatch]
files:
  models/blocks.sql: |
    {{ config(materialized='incremental', unique_key='slot', incremental_predicates=['DBT_INTERNAL_DEST.time >= current_date - 3']) }}
    select slot, time from {{ source('app', 'blocks') }} {% if is_incremental() %} where time >= current_date - 3 {% endif %}
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: blocks, loaded_at_field: time}
