adapter: spark
why: Whole UTC days are read but local days are overwritten, so the oldest local day keeps only its evening.
gates:
- store_footfall
evidence: source
files:
  models/marts/store_footfall.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='insert_overwrite',
            file_format='parquet',
            partition_by=['local_date']
        )
    }}

    with entries as (
        select
            store_id,
            entered_at,
            to_date(from_utc_timestamp(entered_at, 'America/Los_Angeles')) as local_date
        from {{ source('sensors', 'entries') }}
    )

    select
        store_id,
        count(*) as visitors,
        local_date
    from entries
    {% if is_incremental() %}
    where to_date(entered_at) >= date_sub(current_date(), 3)
    {% endif %}
    group by store_id, local_date
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: sensors
      tables:
      - name: entries
