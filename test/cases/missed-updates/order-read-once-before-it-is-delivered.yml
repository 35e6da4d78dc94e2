adapter: bigquery
why: >-
  An order is read when it is placed, and so keeps its first status and no time of delivery.
evidence: source
fires:
  - {rule: missed-updates, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='order_id') }}
    select order_id, order_status, order_purchase_timestamp, order_delivered_timestamp from raw.orders
    {% if is_incremental() %}
    where order_purchase_timestamp > (select max(order_purchase_timestamp) from {{ this }})
    {% endif %}
