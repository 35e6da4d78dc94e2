adapter: snowflake
why: >-
  Both arms give one currency, so grouping by it adds no rows.
evidence: source
silent: [non-unique-key]
files:
  models/daily_net.sql: |
    {{ config(materialized='incremental', unique_key='day') }}
    select day, currency, sum(net) as net from (
        select day, 'EUR' as currency, net from raw.sales union all select day, 'EUR', -net from raw.refunds
    ) group by 1, 2
