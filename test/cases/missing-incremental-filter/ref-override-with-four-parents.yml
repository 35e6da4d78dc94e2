adapter: snowflake
why: Whichever copy of each parent the project's `ref` picks, nothing limits the rows that are appended.
evidence: source
fires:
  - {rule: missing-incremental-filter, model: joined}
files:
  macros/ref.sql: |
    {% macro ref(name) %}
      {% if execute and not run_query("show tables like '" ~ name ~ "'").rows %}
        {{ return('prod.prod.' ~ name) }}
      {% endif %}
      {{ return(builtins.ref(name)) }}
    {% endmacro %}
  models/a.sql: select 1 as id
  models/b.sql: select 1 as id
  models/c.sql: select 1 as id
  models/d.sql: select 1 as id
  models/joined.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select id from {{ ref('a') }} join {{ ref('b') }} using (id) join {{ ref('c') }} using (id) join {{ ref('d') }} using (id)
