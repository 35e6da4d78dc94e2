adapter: snowflake
why: >-
  An order with no shipment has a NULL `greatest`, and passes no incremental run.
evidence: source
fires:
  - {rule: reversed-filter, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='order_id') }}
    select o.order_id, s.carrier, greatest(o.updated_at, s.updated_at) as changed_at
    from raw.orders o left join raw.shipments s on s.order_id = o.order_id
    {% if is_incremental() %} where greatest(o.updated_at, s.updated_at) > (select max(changed_at) from {{ this }}) {% endif %}
