adapter: snowflake
why: >-
  The groups are the year and month of the filtered column, and the filter starts with a month.
evidence: source
silent: [partial-aggregate]
files:
  models/monthly_sales.sql: |
    {{ config(materialized='incremental', unique_key=['yr', 'mo']) }}
    select extract(year from sold_on) as yr, extract(month from sold_on) as mo, sum(net) as net from raw.sales
    {% if is_incremental() %} where sold_on >= date_trunc('month', current_date) {% endif %}
    group by 1, 2
