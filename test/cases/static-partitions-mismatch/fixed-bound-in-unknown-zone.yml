adapter: bigquery
why: The filter's time zone is not known, so neither are the partitions that it reads.
evidence: source
silent: [static-partitions-mismatch]
files:
  models/events.sql: |
    {{ config(
        materialized='incremental',
        incremental_strategy='insert_overwrite',
        partition_by={'field': 'occurred_at', 'data_type': 'timestamp'},
        partitions=["timestamp('2024-01-01')"]
    ) }}
    select event_id, occurred_at
    from raw.events
    {% if is_incremental() %}
    where occurred_at >= timestamp('2024-01-01', '{{ env_var("REPORTING_ZONE") }}')
    {% endif %}
