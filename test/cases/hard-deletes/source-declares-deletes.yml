adapter: postgres
why: >-
  The source behind the staging view is declared to lose rows, and nothing removes them here.
evidence: source
fires:
  - {rule: hard-deletes, model: products}
files:
  models/products.sql: |
    {{ config(materialized='incremental', unique_key='sku') }}
    select sku, title, updated_at from {{ ref('staged') }} where true
    {% if is_incremental() %} and updated_at >= (select max(updated_at) from {{ this }}) {% endif %}
  models/staged.sql: |
    select * from {{ source('landing', 'products') }}
  models/sources.yml: |
    sources:
      - name: landing
        tables:
          - name: products
            meta: {inclint: {deletes: true}}
