adapter: snowflake
why: "Only weeks that have ended are stored."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select * from {{ ref('p_weekly') }} where dateadd(day, 7, week) <= current_date {% if is_incremental() %} and week > (select max(week) from {{ this }}) {% endif %}
  models/p_weekly.sql: |
    select date_trunc('week', ts) as week, shop, sum(amount) as total, max(loaded_at) as loaded_at from {{ source('raw', 'payments') }} group by 1,2
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: payments
