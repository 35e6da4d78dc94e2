adapter: postgres
why: >-
  The parent writes all lines of an order with one time, so they pass the filter together.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='order_no') }}
    select order_no, product_id, quantity, written_at from {{ ref('lines') }}
    {% if is_incremental() %} where written_at > (select max(written_at) from {{ this }}) {% endif %}
  models/lines.sql: |
    {{ config(materialized='table') }}
    select order_no, product_id, sum(quantity) as quantity, current_timestamp as written_at from raw.lines group by 1, 2
