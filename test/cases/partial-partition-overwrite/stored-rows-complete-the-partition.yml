adapter: bigquery
why: >-
  The rest of each touched partition is read back from the table.
evidence: source
silent: [partial-partition-overwrite]
files:
  models/rides.sql: |
    {{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'ride_date', 'data_type': 'date'}) }}
    with fresh as (
        select ride_id, ride_date from raw.rides
        {% if is_incremental() %} where received_at >= timestamp_sub(current_timestamp(), interval 1 hour) {% endif %}
    )
    select * from fresh
    {% if is_incremental() %} union all select * from {{ this }} where ride_date in (select ride_date from fresh) {% endif %}
