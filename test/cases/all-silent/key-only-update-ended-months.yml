adapter: snowflake
why: "Only months that ended ten days ago are summed, and the merge is insert-only on purpose."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='month', merge_update_columns=['month']) }}
    select date_trunc('month', ts) as month, sum(amount) as total from {{ source('raw', 'ledger') }} where ts < date_trunc('month', current_date - 10) group by 1
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: ledger
