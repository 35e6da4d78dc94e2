adapter: bigquery
why: >-
  Both sides are filtered on the day that becomes the partition.
evidence: source
silent: [partial-partition-overwrite]
files:
  models/trips.sql: |
    {{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'trip_date', 'data_type': 'date'}) }}
    with planned as (select * from raw.planned {% if is_incremental() %} where trip_date >= current_date() - 3 {% endif %}),
    driven as (select * from raw.driven {% if is_incremental() %} where trip_date >= current_date() - 3 {% endif %})
    select trip_no, coalesce(planned.trip_date, driven.trip_date) as trip_date from planned full join driven using (trip_no)
