adapter: trino
why: A backfill's upper bound was left in the incremental branch, so nothing after March 2024 is loaded.
gates:
- lake_vendor_bills
evidence: source
files:
  models/marts/lake_vendor_bills.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='merge',
            unique_key='bill_id'
        )
    }}

    select
        bill_id,
        vendor_id,
        try_cast(amount as decimal(18,2)) as amount,
        approval_status,
        updated_at
    from {{ source('ap', 'bills') }}
    {% if is_incremental() %}
    where updated_at >= (select coalesce(max(updated_at), cast('1970-01-01' as timestamp)) from {{ this }})
    and updated_at < timestamp '2024-04-01 00:00:00'
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: ap
      tables:
      - name: bills
        columns:
        - name: bill_id
          data_tests:
          - unique
          - not_null
