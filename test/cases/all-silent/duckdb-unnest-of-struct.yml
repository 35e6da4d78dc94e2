adapter: duckdb
why: "unnest() of a struct gives columns, not rows, so id stays unique."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='id', merge_update_columns=['city','updated_at']) }}
    with c as (select id, {'city': city, 'zip': zip} as a, updated_at from {{ source('raw', 'customers') }})
    select id, unnest(a), updated_at from c {% if is_incremental() %} where updated_at > (select max(updated_at) from {{ this }}) {% endif %}
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: customers
