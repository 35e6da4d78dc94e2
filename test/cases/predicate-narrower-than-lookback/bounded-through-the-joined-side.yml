adapter: snowflake
why: >-
  Only rows that found a recent price pass the last condition.
evidence: source
silent: [predicate-narrower-than-lookback]
files:
  models/stock_value.sql: |
    {{ config(materialized='incremental', unique_key=['item', 'day'], incremental_predicates=['DBT_INTERNAL_DEST.day >= current_date - 3']) }}
    with prices as (select * from raw.prices {% if is_incremental() %} where day >= current_date - 3 {% endif %})
    select s.item, s.day from raw.stock s left join prices p on p.item = s.item and p.day = s.day
    where case when s.is_new then p.list_price else p.sale_price end is not null
