adapter: snowflake
why: "Only closed accounting periods are stored."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select m.* from {{ ref('p_monthly') }} m join {{ source('raw', 'periods') }} p on p.month = m.month and p.is_closed {% if is_incremental() %} where m.month > (select max(month) from {{ this }}) {% endif %}
  models/p_monthly.sql: |
    select date_trunc('month', ts) as month, shop, sum(amount) as total from {{ source('raw', 'payments') }} group by 1,2
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: payments
      - name: periods
