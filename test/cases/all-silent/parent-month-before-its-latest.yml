adapter: snowflake
why: "The latest month of the parent is left out, so no part of a month is stored."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select * from {{ ref('p_monthly') }} where month < (select max(month) from {{ ref('p_monthly') }}) {% if is_incremental() %} and month > (select max(month) from {{ this }}) {% endif %}
  models/p_monthly.sql: |
    select date_trunc('month', ts) as month, shop, sum(amount) as total from {{ source('raw', 'payments') }} group by 1,2
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: payments
