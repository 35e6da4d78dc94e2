adapter: databricks
why: Only the order's update time is watched, so a later change of the shipment never reaches the row.
evidence: source
gates:
- orders_enriched
files:
  models/marts/orders_enriched.sql: |
    {{
        config(
            materialized='incremental',
            unique_key='order_id',
            incremental_strategy='merge'
        )
    }}

    with orders as (
        select * from {{ source('oms', 'orders') }}
        {% if is_incremental() %}
        where updated_at >= (select max(order_updated_at) from {{ this }})
        {% endif %}
    ),

    deliveries as (
        select
            order_id,
            status,
            delivered_at,
            updated_at
        from {{ source('carrier', 'deliveries') }}
    )

    select
        o.order_id,
        o.total,
        d.status as delivery_status,
        d.delivered_at,
        o.updated_at as order_updated_at,
        d.updated_at as delivery_updated_at
    from orders o
    left join deliveries d on d.order_id = o.order_id
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: oms
      tables:
      - name: orders
    - name: carrier
      tables:
      - name: deliveries
        columns:
        - name: order_id
          data_tests:
          - unique
          - not_null
