adapter: bigquery
why: >-
  The source is declared to refuse a read with no bound on `hit_date`.
evidence: source
fires:
  - {rule: missing-partition-filter, model: hits}
files:
  models/hits.sql: |
    {{ config(materialized='incremental', unique_key='hit_id') }}
    select hit_id, hit_at from {{ source('app', 'hits') }}
    where hit_at >= timestamp_sub(current_timestamp(), interval 3 day)
  models/sources.yml: |
    sources:
      - name: app
        tables:
          - {name: hits, meta: {inclint: {require_partition_filter: hit_date}}}
