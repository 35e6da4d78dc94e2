adapter: snowflake
why: The second arm returns the deleted rows under the same key, so a deletion overwrites the stored row.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}\nselect id,updated_at,false is_deleted from {{ source('raw', 't') }} where not _fivetran_deleted\
    \ \n{% if is_incremental() %} and updated_at > (select max(updated_at) from {{ this }}) union all select id,updated_at,true from {{ source('raw', 't') }} where _fivetran_deleted and updated_at > (select\
    \ max(updated_at) from {{ this }}) {% endif %}\n"
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: t
