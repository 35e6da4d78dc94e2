adapter: snowflake
why: The filter reads this year and all of last year again, which is a lookback of at least twelve months.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}\nselect id,status,created_at,updated_at from {{ source('raw', 't') }} \n{% if is_incremental()\
    \ %} where year(created_at)>=year(current_date)-1 {% endif %}\n"
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: t
