adapter: bigquery
why: >-
  The number of partitions that a job modified says nothing of whether its row changes.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='job_id') }}
    select job_id, job_state, total_modified_partitions, created_at from raw.jobs
    {% if is_incremental() %} where created_at >= timestamp_sub(current_timestamp(), interval 3 day) {% endif %}
