adapter: postgres
why: >-
  The first reading of each run has no earlier one, and so counts as a change.
evidence: source
fires:
  - {rule: partial-window, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key=['device_id', 'read_at']) }}
    with readings as (
      select device_id, read_at, value, lag(value) over (partition by device_id order by read_at) as previous
      from raw.readings
      {% if is_incremental() %} where read_at > (select max(read_at) from {{ this }}) {% endif %}
    )
    select device_id, read_at, value from readings where previous is distinct from value
