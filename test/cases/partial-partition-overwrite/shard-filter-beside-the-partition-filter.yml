adapter: bigquery
why: >-
  The filter on the shards is wider than the one on the partition, and only spares a scan.
evidence: source
silent: [partial-partition-overwrite]
files:
  models/jobs.sql: |
    {{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'logged_on', 'data_type': 'date'}) }}
    select job, date(logged_at) as logged_on from raw.jobs
    {% if is_incremental() %} where parse_date('%Y%m%d', shard) >= current_date() - 3 and date(logged_at) >= current_date() - 2 {% endif %}
