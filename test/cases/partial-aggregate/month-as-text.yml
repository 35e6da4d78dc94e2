adapter: snowflake
why: >-
  The group is a month, and the filter starts in the middle of one.
evidence: source
fires:
  - {rule: partial-aggregate, model: monthly}
files:
  models/monthly.sql: |
    {{ config(materialized='incremental', unique_key='period') }}
    select to_char(order_date, 'YYYY-MM') as period, count(*) as orders from raw.orders
    {% if is_incremental() %} where order_date >= current_date - 14 {% endif %}
    group by 1
