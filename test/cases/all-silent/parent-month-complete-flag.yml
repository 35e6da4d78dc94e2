adapter: snowflake
why: "Only months that the parent marks as ended are stored."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select * from {{ ref('p_flag') }} where is_complete {% if is_incremental() %} and month > (select max(month) from {{ this }}) {% endif %}
  models/p_flag.sql: |
    select date_trunc('month', ts) as month, shop, sum(amount) as total, date_trunc('month', ts) < date_trunc('month', current_date) as is_complete from {{ source('raw', 'payments') }} group by 1,2
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: payments
