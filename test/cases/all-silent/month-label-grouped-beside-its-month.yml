adapter: snowflake
why: The label is the month and year of the same time, so there is one for each month.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='month') }}\nselect date_trunc(month, sold_at) as month, to_char(sold_at, 'Mon YYYY') as month_label,\
    \ sum(amount) as amount from {{ source('raw', 'sales') }} \n{% if is_incremental() %} where sold_at >= (select max(month) from {{ this }}) {% endif %}\n group by 1, 2\n"
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: sales
