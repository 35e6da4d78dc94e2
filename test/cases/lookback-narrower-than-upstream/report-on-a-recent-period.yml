adapter: snowflake
why: >-
  The child always covers ninety days, in its first build too; it is no lookback.
evidence: source
silent: [lookback-narrower-than-upstream]
files:
  models/recent_bills.sql: |
    {{ config(materialized='incremental', unique_key='sent_on') }}
    select sent_on, count(*) as bills from {{ ref('bills') }} where sent_on >= current_date - 90 group by 1
  models/bills.sql: |
    {{ config(materialized='incremental', unique_key='bill_no') }}
    select bill_no, sent_on from raw.bills where sent_on >= current_date - 540
