adapter: snowflake
why: "Only closed accounting periods are summed, and the merge is insert-only on purpose."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='month', merge_update_columns=['month']) }}
    select date_trunc('month', l.ts) as month, sum(l.amount) as total from {{ source('raw', 'ledger') }} l join {{ source('raw', 'periods') }} p on p.month = date_trunc('month', l.ts) where p.is_closed group by 1
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: ledger
      - name: periods
