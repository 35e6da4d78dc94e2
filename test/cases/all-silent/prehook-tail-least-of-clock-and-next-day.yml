adapter: snowflake
why: "The hook deletes from today-3 on, so the bound is always past the last stored day; no stored day is appended again."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append', pre_hook="{% if is_incremental() %} delete from {{ this }} where d >= current_date - 3 {% endif %}") }}
    select ts::date as d, count(*) as n from {{ source('raw', 'events') }} where ts < current_date {% if is_incremental() %} and ts >= least(current_date - 3, (select max(d) + 1 from {{ this }})) {% endif %} group by 1
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: events
