{{ config(
    incremental_strategy='merge'
) }}

select
    id as payment_id,
    order_id,
    amount_cents / 100 as amount,
    paid_at
from {{ source('app', 'payments') }}
{% if is_incremental() %}
where date(paid_at) >= {{ days_ago(var('lookback_days')) }}
{% endif %}
