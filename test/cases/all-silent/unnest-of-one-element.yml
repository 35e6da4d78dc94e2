adapter: bigquery
why: An array literal of one element only names an expression, and gives one row for each input row.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}\nselect id,ts,net from {{ source('raw', 'e') }}, unnest([gross-tax]) net \n{% if is_incremental()\
    \ %} where ts > (select max(ts) from {{ this }}) {% endif %}\n"
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: e
