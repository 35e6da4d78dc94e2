adapter: postgres
why: >-
  The key can be NULL in the source, but those rows are dropped.
evidence: source
silent: [nullable-unique-key]
files:
  models/products.sql: |
    {{ config(materialized='incremental', unique_key='sku') }}
    select sku, title, updated_at from {{ source('landing', 'products') }} where sku is not null
    {% if is_incremental() %} and updated_at >= (select max(updated_at) from {{ this }}) {% endif %}
  models/staged.sql: |
    select * from {{ source('landing', 'products') }}
  models/sources.yml: |
    sources:
      - name: landing
        tables:
          - name: products
            columns: [{name: sku, meta: {inclint: {nullable: true}}}]
