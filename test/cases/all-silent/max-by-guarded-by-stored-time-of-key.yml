adapter: snowflake
why: "The comparison is per key and drops only a late row that is older than the stored one, which a full refresh would not pick either."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    with n as (select id, max_by(status, ts) as status, max(ts) as ts, max(loaded_at) as loaded_at from {{ source('raw', 'log') }} {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %} group by 1)
    select * from n {% if is_incremental() %} where ts >= coalesce((select max(t.ts) from {{ this }} t where t.id = n.id), '1900-01-01') {% endif %}
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: log
