{{ config(
    unique_key='order_id',
    partition_by={'field': 'order_date', 'data_type': 'date'},
    incremental_predicates=["DBT_INTERNAL_DEST.order_date >= " ~ days_ago(var('lookback_days') + 1)]
) }}

select
    id as order_id,
    customer_id,
    total_cents / 100 as total,
    date(ordered_at) as order_date
from {{ source('app', 'orders') }}
{% if is_incremental() %}
where date(ordered_at) >= {{ days_ago(var('lookback_days')) }}
{% endif %}
