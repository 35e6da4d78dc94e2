adapter: snowflake
why: >-
  For most of a month, its first day is outside the predicate.
evidence: source
fires:
  - {rule: predicate-narrower-than-lookback, model: daily_sales}
files:
  models/daily_sales.sql: |
    {{ config(materialized='incremental', unique_key=['shop', 'sold_on'], incremental_predicates=['DBT_INTERNAL_DEST.month >= current_date - 3']) }}
    select shop, sold_at::date as sold_on, max(date_trunc('month', sold_at)) as month from raw.sales
    {% if is_incremental() %} where sold_at >= current_date - 3 {% endif %}
    group by 1, 2
