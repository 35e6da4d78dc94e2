adapter: bigquery
why: >-
  Each change is a row of its own, so its time is fixed.
evidence: source
silent: [mutable-partition-column]
files:
  models/ticket_changes.sql: |
    {{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'changed_on', 'data_type': 'date'}) }}
    select ticket_id, date(updated_at) as changed_on from raw.ticket_history
    {% if is_incremental() %} where date(updated_at) >= current_date() - 2 {% endif %}
