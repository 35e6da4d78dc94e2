adapter: snowflake
why: The calendar has one row for each day, so the day determines its week.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='date_day') }}\nselect d.date_day, d.week_start, sum(s.amount) as amount from {{ source('raw', 'sales')\
    \ }} s join {{ source('raw', 'dim_date') }} d on d.date_day = s.sale_date \n{% if is_incremental() %} where d.date_day >= current_date - 3 {% endif %}\n group by 1, 2\n"
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: dim_date
      - name: sales
