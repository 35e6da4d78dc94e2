adapter: clickhouse
why: "The synchronous ALTER TABLE DELETE removes the last days and any partial day before the watermark is read."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append', pre_hook="{% if is_incremental() %} alter table {{ this }} delete where d >= today() - 3 or is_partial settings mutations_sync = 2 {% endif %}") }}
    select toDate(ts) as d, d >= today() as is_partial, count() as n from {{ source('raw', 'events') }} {% if is_incremental() %} where toDate(ts) > (select max(d) from {{ this }}) {% endif %} group by d
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: events
