adapter: bigquery
why: >-
  The staging model names the time of each change `updated_at`, but it is a history.
evidence: source
silent: [mutable-partition-column]
files:
  models/ticket_days.sql: |
    {{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'data_type': 'date'}) }}
    select ticket_id, date(updated_at) as day from {{ ref('stg_ticket_history') }}
    {% if is_incremental() %} where date(updated_at) >= current_date() - 2 {% endif %}
  models/stg_ticket_history.sql: |
    select ticket_id, time as updated_at from raw.tickets
