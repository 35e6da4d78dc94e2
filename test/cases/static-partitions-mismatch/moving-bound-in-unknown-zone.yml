adapter: bigquery
why: The filter's time zone is not known, so it may read just the listed days.
evidence: source
silent: [static-partitions-mismatch]
files:
  models/events.sql: |
    {{ config(
        materialized='incremental',
        incremental_strategy='insert_overwrite',
        partition_by={'field': 'event_date', 'data_type': 'date'},
        partitions=['current_date', 'date_sub(current_date, interval 1 day)']
    ) }}
    select event_id, event_date
    from raw.events
    {% if is_incremental() %}
    where event_date >= date_sub(current_date('{{ env_var("REPORTING_ZONE") }}'), interval 1 day)
    {% endif %}
