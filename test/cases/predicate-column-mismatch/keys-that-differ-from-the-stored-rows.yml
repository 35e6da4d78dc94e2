adapter: snowflake
why: >-
  Every sale of a renamed product is read again, however old.
evidence: source
fires:
  - {rule: predicate-column-mismatch, model: sales}
files:
  models/sales.sql: |
    {{ config(materialized='incremental', unique_key='sale_no', incremental_predicates=['DBT_INTERNAL_DEST.day >= current_date - 3']) }}
    with renamed as (
        select distinct p.sku from raw.products p
        {% if is_incremental() %} left join {{ this }} t on t.sku = p.sku where t.title <> p.title {% endif %}
    )
    select s.sale_no, s.day, s.sku, s.title from raw.sales s join renamed r on r.sku = s.sku
