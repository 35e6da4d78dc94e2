adapter: duckdb
why: Each model is a table only under the default of a variable, so its branch is not dead.
evidence: source
silent: [stray-is-incremental]
files:
  dbt_project.yml: |
    name: case
    models:
      case:
        by_folder:
          +materialized: "{{ 'incremental' if var('large', false) else 'table' }}"
  models/by_folder.sql: |
    select id, loaded_at from raw.events
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
  models/by_variable.sql: |
    {{ config(materialized=var('kind', 'table')) }}
    select id, loaded_at from raw.events
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
