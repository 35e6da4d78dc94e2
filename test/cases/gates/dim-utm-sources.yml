adapter: postgres
why: The row_number id restarts at 1 in every batch, so new sources replace unrelated old rows.
gates:
- dim_utm_sources
evidence: source
files:
  models/marts/dim_utm_sources.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='delete+insert',
            unique_key='utm_source_key'
        )
    }}

    with sources as (
        select distinct
            lower(trim(utm_source)) as utm_source
        from {{ source('web', 'landings') }}
        where utm_source is not null
    )

    select
        row_number() over (order by s.utm_source) as utm_source_key,
        s.utm_source
    from sources s
    {% if is_incremental() %}
    where not exists (select 1 from {{ this }} t where t.utm_source = s.utm_source)
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: web
      tables:
      - name: landings
