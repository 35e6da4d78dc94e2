adapter: postgres
why: >-
  The parent takes its watermark from this model's table by name, and so holds only new rows.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental') }}
    select * from {{ ref('received') }}
  models/received.sql: |
    {{ config(materialized='table') }}
    select id, executed_at from staging.accounts where executed_at > (select max(executed_at) from dwh.accounts)
