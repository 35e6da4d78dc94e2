adapter: redshift
why: Subtracting 5 from a YYYYMMDD key gives no lookback at the start of a month, so calls re-rated after month end stay stale.
gates:
- fct_call_records
evidence: source
files:
  models/marts/fct_call_records.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='delete+insert',
            unique_key='call_id',
            sort='call_date_key'
        )
    }}

    select
        call_id,
        account_id,
        call_date_key,
        duration_seconds / 60.0 as minutes,
        rated_amount
    from {{ ref('stg_calls') }}
    {% if is_incremental() %}
    -- calls are re-rated for up to three days
    where call_date_key >= (select max(call_date_key) - 5 from {{ this }})
    {% endif %}
  models/staging/stg_calls.sql: |
    select
        call_id,
        account_id,
        to_char(started_at, 'YYYYMMDD')::int as call_date_key,
        duration_seconds,
        rated_amount
    from {{ source('telco', 'cdr') }}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: telco
      tables:
      - name: cdr
        columns:
        - name: call_id
          data_tests:
          - unique
          - not_null
