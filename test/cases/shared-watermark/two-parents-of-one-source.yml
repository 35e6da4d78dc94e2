adapter: snowflake
why: >-
  Both parents are cut from one source, so they advance together.
evidence: source
silent: [shared-watermark]
files:
  models/entries.sql: |
    {{ config(materialized='incremental', unique_key='entry_no') }}
    with entries as (select * from {{ ref('debits') }} union all select * from {{ ref('credits') }})
    select * from entries {% if is_incremental() %} where loaded_at >= (select max(loaded_at) from {{ this }}) {% endif %}
  models/debits.sql: |
    select entry_no, loaded_at from raw.ledger where amount < 0
  models/credits.sql: |
    select entry_no, loaded_at from raw.ledger where amount >= 0
