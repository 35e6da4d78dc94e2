adapter: snowflake
why: >-
  Only keys that are not stored yet get through, so no stored value is replaced.
evidence: source
silent: [partial-aggregate]
files:
  models/wallets.sql: |
    {{ config(materialized='incremental', unique_key='wallet') }}
    with firsts as (
        select wallet, min(paid_at) as first_paid_at, count(*) as payments from raw.payments
        {% if is_incremental() %} where paid_at >= current_date - 3 {% endif %}
        group by 1
    )
    select * from firsts {% if is_incremental() %} where wallet not in (select wallet from {{ this }}) {% endif %}
