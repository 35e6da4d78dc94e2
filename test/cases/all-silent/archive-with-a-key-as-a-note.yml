adapter: snowflake
why: >-
  The append of each delivery under the time of its run is asked for by name, and the key only notes the grain.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append', unique_key='customer_id') }}
    select customer_id, score, current_timestamp() as inserted_at from {{ source('raw', 'predictions') }}
  models/sources.yml: |
    sources: [{name: raw, tables: [{name: predictions}]}]
