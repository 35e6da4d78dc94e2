adapter: snowflake
why: "The filter goes back to the oldest stored run with no completed_at, so each run is read until it is final."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    select id, status, created_at, completed_at from {{ source('raw', 'job_runs') }} {% if is_incremental() %} where created_at >= (select coalesce(min(case when completed_at is null then created_at end), max(created_at)) from {{ this }}) {% endif %}
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: job_runs
