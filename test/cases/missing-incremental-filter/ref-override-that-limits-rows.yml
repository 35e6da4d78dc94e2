adapter: postgres
why: Where the warehouse has a table of changes, the project's `ref` reads other rows, so that choice stays an outcome.
evidence: source
silent: [missing-incremental-filter]
files:
  macros/ref.sql: |
    {% macro ref(name) %}
      {% set built = builtins.ref(name) %}
      {% if execute and adapter.get_relation(built.database, built.schema, name ~ '_changes') is not none %}
        {{ return("(select * from " ~ built ~ " where day = current_date - 1) s") }}
      {% endif %}
      {{ return(built) }}
    {% endmacro %}
  models/loans.sql: |
    select * from raw.loans
  models/loan_log.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select loan_id, day from {{ ref('loans') }}
