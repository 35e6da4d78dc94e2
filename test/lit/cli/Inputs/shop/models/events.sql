{{ config(materialized='incremental', incremental_strategy='merge') }}
select id, sent_on from raw.events
{% if is_incremental() %} where sent_on >= current_date - 7 {% endif %}
