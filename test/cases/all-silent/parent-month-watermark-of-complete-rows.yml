adapter: snowflake
why: "The watermark is the last month stored as complete, so each partial month is read again and merged."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key=['month','shop']) }}
    select * from {{ ref('p_flag') }} {% if is_incremental() %} where month > (select max(month) from {{ this }} where is_complete) {% endif %}
  models/p_flag.sql: |
    select date_trunc('month', ts) as month, shop, sum(amount) as total, date_trunc('month', ts) < date_trunc('month', current_date) as is_complete from {{ source('raw', 'payments') }} group by 1,2
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: payments
