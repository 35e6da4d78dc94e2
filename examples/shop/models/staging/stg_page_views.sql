{{ config(event_time='viewed_at') }}

select
    id as page_view_id,
    visitor_id,
    url,
    loaded_at as viewed_at
from {{ source('app', 'page_views') }}
