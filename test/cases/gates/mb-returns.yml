adapter: snowflake
why: Batches are cut by request time, so a return that is refunded after the lookback keeps its old status.
evidence: source
gates:
- mb_returns
files:
  models/marts/mb_returns.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='microbatch',
            event_time='requested_at',
            batch_size='day',
            lookback=2,
            begin='2024-01-01'
        )
    }}

    with returns_raw as (
        select * from {{ source('loop', 'returns') }}
    )

    select
        id as return_id,
        order_id,
        status,
        refund_amount,
        requested_at,
        refunded_at,
        updated_at
    from returns_raw
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: loop
      tables:
      - name: returns
        config:
          event_time: requested_at
