adapter: snowflake
why: >-
  A `ref()` with one argument also finds the public models of the projects that this one depends on.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    select id, loaded_at from {{ ref('gold_line_items') }}
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
  dependencies.yml: |
    projects: [{name: sources_network}]
