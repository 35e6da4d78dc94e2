adapter: postgres
why: >-
  The newest row is read again, and with a NULL key it matches no stored row.
evidence: source
fires:
  - {rule: nullable-unique-key, model: products}
files:
  models/products.sql: |
    {{ config(materialized='incremental', unique_key='sku') }}
    select sku, title, updated_at from {{ source('landing', 'products') }} where true
    {% if is_incremental() %} and updated_at >= (select max(updated_at) from {{ this }}) {% endif %}
  models/staged.sql: |
    select * from {{ source('landing', 'products') }}
  models/sources.yml: |
    sources:
      - name: landing
        tables:
          - name: products
            columns: [{name: sku, meta: {inclint: {nullable: true}}}]
