adapter: bigquery
why: Only recent creation-day partitions are rebuilt, so later cancellations of older reservations are missed.
evidence: source
gates:
- fct_reservations
files:
  models/marts/fct_reservations.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='insert_overwrite',
            partition_by={'field': 'created_date', 'data_type': 'date'}
        )
    }}

    with reservations as (
        select
            id as reservation_id,
            venue_id,
            status,
            cancelled_at,
            date(created_at) as created_date,
            updated_at
        from {{ source('booking', 'reservations') }}
    )

    select * from reservations
    {% if is_incremental() %}
    where created_date >= date_sub(_dbt_max_partition, interval 2 day)
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: booking
      tables:
      - name: reservations
