{{ config(materialized='incremental', unique_key='id') }}
select id, sent_on from raw.orders
{% if is_incremental() %} where sent_on >= current_date - 7 {% endif %}
