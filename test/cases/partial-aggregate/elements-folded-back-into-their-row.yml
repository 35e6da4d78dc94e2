adapter: snowflake
why: >-
  The aggregate only reassembles the elements of one source row.
evidence: source
silent: [partial-aggregate]
files:
  models/recipes.sql: |
    {{ config(materialized='incremental', unique_key='recipe') }}
    select r.recipe, array_agg(f.value) as steps, max(r.loaded_at) as loaded_at
    from raw.recipes r, lateral flatten(input => r.steps) f
    {% if is_incremental() %} where r.loaded_at >= (select max(loaded_at) from {{ this }}) {% endif %}
    group by 1
