{{ config(
    incremental_strategy='microbatch',
    event_time='viewed_at',
    batch_size='day',
    begin='2024-01-01',
    lookback=3,
    full_refresh=false,
    partition_by={'field': 'viewed_at', 'data_type': 'timestamp', 'granularity': 'day'}
) }}

select
    page_view_id,
    visitor_id,
    net.host(url) as host,
    viewed_at
from {{ ref('stg_page_views') }}
