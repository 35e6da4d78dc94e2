adapter: snowflake
why: >-
  Each run sums all sales again, and the merge writes none of the new totals.
evidence: source
fires:
  - {rule: missed-updates, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='region', merge_update_columns=['region']) }}
    select region, sum(profit) as total_profit from raw.sales group by 1
