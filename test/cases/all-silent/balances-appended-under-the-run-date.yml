adapter: spark
why: >-
  Each run adds the balances under the date that the scheduler passes, which keeps their history.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', file_format='iceberg') }}
    select '{{ var("run_date") }}' as day_id, account_id, balance from raw.accounts
