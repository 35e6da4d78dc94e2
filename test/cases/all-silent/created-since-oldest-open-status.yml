adapter: snowflake
why: "The filter goes back to the oldest stored job that is queued or running, so each job is read until it is final."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    select id, status, created_at, completed_at from {{ source('raw', 'jobs') }} {% if is_incremental() %} where created_at >= (select min(created_at) from {{ this }} where status in ('queued','running')) or created_at > (select max(created_at) from {{ this }}) {% endif %}
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: jobs
