adapter: snowflake
why: >-
  The parent keeps one chain, so an address is enough to tell its rows apart.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='address') }}
    select chain_id, address, label from {{ ref('labels') }}
  models/labels.sql: |
    select chain_id, address, max(label) as label from raw.labels where chain_id = 'solana' group by 1, 2
