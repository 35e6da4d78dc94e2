adapter: trino
why: Order lines are merged on order_id, so an update to a multi-line order matches several source rows.
gates:
- lake_order_lines
evidence: source
files:
  models/marts/lake_order_lines.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='merge',
            unique_key='order_id',
            properties={'format': "'PARQUET'"}
        )
    }}

    select
        line_id,
        order_id,
        line_number,
        sku,
        cast(quantity * unit_price as decimal(18,2)) as line_total,
        updated_at
    from {{ source('erp', 'order_lines') }}
    {% if is_incremental() %}
    where updated_at >= (select coalesce(max(updated_at), cast('1970-01-01' as timestamp)) from {{ this }})
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: erp
      tables:
      - name: order_lines
        description: Several lines per order.
        columns:
        - name: line_id
          data_tests:
          - unique
          - not_null
