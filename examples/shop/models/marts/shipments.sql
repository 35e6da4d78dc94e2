{{ config(
    unique_key='shipment_id',
    partition_by={'field': 'ship_date', 'data_type': 'date'},
    require_partition_filter=true
) }}

select
    id as shipment_id,
    order_id,
    carrier,
    date(shipped_at) as ship_date
from {{ source('app', 'shipments') }}
{% if is_incremental() %}
where date(shipped_at) >= {{ days_ago(var('lookback_days')) }}
{% endif %}
