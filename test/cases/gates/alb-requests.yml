adapter: athena
why: Year, month and day are compared separately, so the first days of a new month are skipped.
gates:
- alb_requests
evidence: source
files:
  models/marts/alb_requests.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='insert_overwrite',
            partitioned_by=['request_date']
        )
    }}

    {% set cutoff = "date_add('day', -3, current_date)" %}
    select
        elb,
        elb_status_code,
        count(*) as requests,
        date(concat(year, '-', month, '-', day)) as request_date
    from {{ source('logs', 'alb') }}
    {% if is_incremental() %}
    where cast(year as integer) >= year({{ cutoff }}) and cast(month as integer) >= month({{ cutoff }}) and cast(day as integer) >= day({{ cutoff }})
    {% endif %}
    group by 1, 2, 4
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: logs
      tables:
      - name: alb
