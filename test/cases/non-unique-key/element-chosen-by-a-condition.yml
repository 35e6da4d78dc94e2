adapter: snowflake
why: >-
  The condition keeps one element of each array.
evidence: source
silent: [non-unique-key]
files:
  models/visits.sql: |
    {{ config(materialized='incremental', unique_key='visit_no') }}
    select v.visit_no, f.value:text as referrer from raw.visits v, lateral flatten(input => v.params) f
    where lower(f.value:name) = 'referrer'
