adapter: postgres
why: >-
  The source behind the staging view is declared never to lose a row.
evidence: source
silent: [hard-deletes]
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
            meta: {inclint: {deletes: false}}
