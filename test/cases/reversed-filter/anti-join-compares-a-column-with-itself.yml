adapter: snowflake
why: >-
  Both names in the subquery are the stored column, so any stored row keeps every new one out.
evidence: source
fires:
  - {rule: reversed-filter, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental') }}
    select order_id, amount from raw.orders
    {% if is_incremental() %} where not exists (select 1 from {{ this }} t where t.order_id = order_id) {% endif %}
